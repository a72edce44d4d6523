//! The links that people open. Each secret is in the fragment, which browsers send to no server and no `Referer`.

use std::net::{IpAddr, Ipv4Addr};
use std::str::FromStr;

use axum::http::Uri;
use qrcode::render::{svg, unicode};
use qrcode::{EcLevel, QrCode};
use silvercord_store::{Reader, Store, TableId};

/// The addresses of one server.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Links {
    /// As its own machine reaches it.
    pub base: String,
    /// As players reach it. Without a network or a public address, it is the same.
    pub players_base: String,
}

impl Links {
    /// The addresses at which a data folder was last served, if it ever was.
    pub fn saved(reader: &Reader) -> silvercord_store::Result<Option<Self>> {
        Ok(reader.address()?.and_then(|saved| serde_json::from_str(&saved).ok()))
    }

    pub(crate) fn save(&self, store: &mut Store) -> silvercord_store::Result {
        store.set_address(&serde_json::to_string(self).expect("links are plain data"))
    }

    /// Whether other devices can reach it.
    pub fn is_shared(&self) -> bool {
        self.players_base != self.base
    }

    /// The list of tables.
    pub fn host(&self, host_key: &str) -> String {
        format!("{}/#key={host_key}", self.base)
    }

    /// An invite to whichever table the referee opened last.
    pub fn join(&self, code: &str) -> String {
        format!("{}/join#{code}", self.players_base)
    }

    /// An invite to one table.
    pub fn invite(&self, id: TableId, invite: &str) -> String {
        format!("{}/t/{id}#invite={invite}", self.players_base)
    }

    /// A table, as the holder of this token.
    pub fn table(&self, id: TableId, token: &str) -> String {
        format!("{}/t/{id}#token={token}", self.players_base)
    }

    /// The same, for use on the server's own machine, so that the token crosses no network.
    pub fn own_table(&self, id: TableId, token: &str) -> String {
        self.table(id, token).replacen(&self.players_base, &self.base, 1)
    }
}

/// The address of a proxy or tunnel in front of the server: a scheme and a host, with no path.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PublicUrl(pub(crate) String);

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let origin = text.trim().trim_end_matches('/').to_ascii_lowercase();
        let is_origin = origin.parse::<Uri>().is_ok_and(|url| match (url.scheme_str(), url.authority()) {
            (Some(scheme @ ("http" | "https")), Some(host)) => origin == format!("{scheme}://{host}"),
            _ => false,
        });
        let advice = "give a scheme and a host with no path, such as https://table.example.org";
        if is_origin && !origin.contains('@') && origin.len() < 300 {
            Ok(Self(without_default_port(&origin).to_owned()))
        } else {
            Err(advice)
        }
    }
}

/// An origin as a browser writes it.
pub(crate) fn without_default_port(origin: &str) -> &str {
    origin.strip_suffix(if origin.starts_with("https:") { ":443" } else { ":80" }).unwrap_or(origin)
}

/// This machine's addresses on its networks, the likeliest first. It lists the interfaces, and contacts nobody.
pub(crate) fn network_addresses() -> Vec<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter().filter(|it| it.is_oper_up());
    likeliest_first(interfaces.map(|interface| (interface.ip(), interface.name)))
}

fn likeliest_first(interfaces: impl Iterator<Item = (IpAddr, String)>) -> Vec<Ipv4Addr> {
    const VIRTUAL: &[&str] =
        &["docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "tun", "utun", "wg"];
    let ranked = interfaces.filter_map(|(address, name)| {
        let IpAddr::V4(address) = address else { return None };
        let is_virtual = VIRTUAL.iter().any(|prefix| name.to_lowercase().starts_with(prefix));
        let rank = (is_virtual, !address.is_private(), address.octets()[0] != 192);
        (!address.is_loopback() && !address.is_link_local()).then_some((rank, address))
    });
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, address)| address).collect()
}

fn qr(link: &str) -> QrCode {
    QrCode::with_error_correction_level(link, EcLevel::L).expect("a link is far shorter than a QR code's limit")
}

/// A link as a QR code in block characters, to be printed light on dark.
pub fn qr_text(link: &str) -> String {
    use unicode::Dense1x2::{Dark, Light};
    qr(link).render::<unicode::Dense1x2>().dark_color(Light).light_color(Dark).build()
}

/// A link as a QR code, black on white.
pub(crate) fn qr_svg(link: &str) -> String {
    qr(link).render::<svg::Color>().build()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_home_network_comes_before_containers_and_tunnels() {
        let interfaces = [
            ("127.0.0.1", "lo"),
            ("172.17.0.1", "docker0"),
            ("192.168.56.1", "vboxnet0"),
            ("100.64.0.7", "tailscale0"),
            ("169.254.3.3", "eth0"),
            ("fe80::1", "wlan0"),
            ("10.0.0.5", "wlan0"),
        ];
        let ranked = likeliest_first(interfaces.into_iter().map(|(ip, name)| (ip.parse().unwrap(), name.into())));
        let ranked: Vec<_> = ranked.iter().map(Ipv4Addr::to_string).collect();
        assert_eq!(ranked, ["10.0.0.5", "100.64.0.7", "192.168.56.1", "172.17.0.1"]);
    }

    #[test]
    fn a_public_url_is_an_origin() {
        assert_eq!("HTTPS://Table.Example.org:8443/".parse(), Ok(PublicUrl("https://table.example.org:8443".into())));
        assert_eq!("https://table.example.org:443".parse(), Ok(PublicUrl("https://table.example.org".into())));
        for unfit in ["table.example.org", "https://example.org/table", "ftp://example.org", "http://a@example.org"] {
            assert!(unfit.parse::<PublicUrl>().is_err(), "{unfit}");
        }
    }
}
