// Says why the page cannot start. It is no module, and uses only syntax that any browser reads.

if (!(window.HTMLDialogElement && window.CSS && CSS.supports("selector(:has(a))"))) {
  document.body.textContent =
    "This browser is too old for Silvercord, which needs iOS or Safari 15.4, Chrome 105, Firefox 121, or later.";
} else {
  addEventListener(
    "error",
    function (event) {
      if (!(event.target instanceof HTMLScriptElement)) return;
      document.body.textContent = "Part of the page was lost on its way. Trying again…";
      setTimeout(location.reload.bind(location), 1000);
    },
    true,
  );
}
