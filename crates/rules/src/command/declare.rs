//! The macro that turns the catalog into types.

/// Declares every command, by topic:
///
/// ```text
/// /// One line that sums it up.
/// /// Any further help.
/// Struct(positional: Type, --required_flag: Type) {
///     /// Help for the flag.
///     --optional_flag: Option<Type> as PLACEHOLDER,
/// } with sheet: |section| is_taken => Spec::anyone("word");
/// ```
///
/// What is in round brackets becomes the arguments of `new`. The braces and the `with` can be left out.
macro_rules! commands {
    ($($topic:literal {$(
        #[doc = $summary:literal] $(#[doc = $details:literal])*
        $name:ident($($(#[doc = $about:literal])* $(-$dash:tt)? $field:ident: $type:ty $(as $placeholder:expr)?),* $(,)?)
        $({ $($(#[doc = $flag_about:literal])* --$flag:ident: $flag_type:ty $(as $flag_placeholder:expr)?,)+ })?
        $(with $sheet:ident: $sections:expr)?
        => $spec:expr;
    )+})+) => {
        $($(
            #[doc = $summary] $(#[doc = $details])*
            #[derive(Debug, Clone, PartialEq, Eq)]
            pub struct $name {
                $($(#[doc = $about])* pub $field: $type,)*
                $($($(#[doc = $flag_about])* pub $flag: $flag_type,)+)?
                $(pub $sheet: Box<SheetValues>,)?
            }

            #[allow(non_upper_case_globals, reason = "each parameter is named after its field")]
            #[allow(clippy::new_without_default, unused_variables, reason = "some commands take nothing")]
            impl $name {
                /// The command's word.
                pub const VERB: Verb = Verb::$name;
                $(pub const $field: &Param =
                    $crate::command::param::param!(!concat!($(stringify!($dash))?).is_empty(), $field: $type $(as $placeholder)?, $($about)*);)*
                $($(pub const $flag: &Param = $crate::command::param::param!(true, $flag: $flag_type $(as $flag_placeholder)?, $($flag_about)*);)+)?

                const SPEC: Spec = Spec {
                    topic: $topic,
                    summary: $summary.trim_ascii_start(),
                    details: concat!($($details),*),
                    params: &[$(Self::$field,)* $($(Self::$flag,)+)?],
                    $(takes_section: Some($sections),)?
                    ..$spec
                };

                /// The command with none of its optional flags.
                pub fn new($($field: $type),*) -> Self {
                    Self { $($field,)* $($($flag: Default::default(),)+)? $($sheet: Box::default(),)? }
                }

                fn read(given: &[Given]) -> Result<Self, SyntaxError> {
                    Ok(Self {
                        $($field: Argument::read(Self::$field, given)?,)*
                        $($($flag: Argument::read(Self::$flag, given)?,)+)?
                        $($sheet: Box::new(SheetValues::read(given)?),)?
                    })
                }

                fn visit(&self, visit: &mut Visit) {
                    $(self.$field.visit(Self::$field, visit);)*
                    $(self.$sheet.visit(visit);)?
                    $($(self.$flag.visit(Self::$flag, visit);)+)?
                }
            }

            impl From<$name> for Command {
                fn from(action: $name) -> Self {
                    Self { action: Action::$name(action), options: Options::default() }
                }
            }
        )+)+

        /// What a command asks for.
        #[derive(Debug, Clone, PartialEq, Eq)]
        pub enum Action {
            $($($name($name),)+)+
        }

        /// A command's word.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub enum Verb {
            $($($name,)+)+
        }

        impl Verb {
            /// Every command, in the order of the reference.
            pub const ALL: &[Self] = &[$($(Self::$name,)+)+];

            /// Its description.
            pub fn spec(self) -> &'static Spec {
                static SPECS: &[Spec] = &[$($($name::SPEC,)+)+];
                &SPECS[self as usize]
            }

            pub(super) fn read(self, given: &[Given]) -> Result<Action, SyntaxError> {
                match self { $($(Self::$name => $name::read(given).map(Action::$name),)+)+ }
            }
        }

        impl Action {
            /// Its word.
            pub fn verb(&self) -> Verb {
                match self { $($(Self::$name(_) => Verb::$name,)+)+ }
            }

            pub(super) fn visit(&self, visit: &mut Visit) {
                match self { $($(Self::$name(action) => action.visit(visit),)+)+ }
            }
        }
    };
}
pub(super) use commands;
