//! Options: how they are declared, and how the `setoption` command is read.

use crate::output::quoted;
use std::fmt;
use std::ops::RangeInclusive;

/// How UCI writes an empty string.
const EMPTY: &str = "<empty>";

/// A value that has been checked, and waits to be given to a `T`.
pub(crate) type Change<T> = Box<dyn FnOnce(&mut T) -> Result<(), String> + Send>;

/// An option of a `T`: its name, its values, and the function that takes a value. That function may
/// fail with a cause, and must then leave the `T` as it was.
pub struct UciOption<T> {
    pub(crate) name: &'static str,
    kind: Kind<T>,
}

type Setter<T, V> = fn(&mut T, V) -> Result<(), String>;

enum Kind<T> {
    Spin(usize, RangeInclusive<usize>, Setter<T, usize>),
    Check(bool, fn(&mut T, bool)),
    Combo(Vec<&'static str>, Setter<T, usize>),
    Text(fn(&mut T, &str) -> Result<(), String>),
    Button(fn(&mut T)),
}

impl<T: 'static> UciOption<T> {
    /// A number within `range`.
    pub fn spin(
        name: &'static str,
        default: usize,
        range: RangeInclusive<usize>,
        set: Setter<T, usize>,
    ) -> Self {
        Self { name, kind: Kind::Spin(default, range, set) }
    }

    /// `true` or `false`.
    pub fn check(name: &'static str, default: bool, set: fn(&mut T, bool)) -> Self {
        Self { name, kind: Kind::Check(default, set) }
    }

    /// One of two or more `values`, of which the first is the default. `set` is given its index.
    pub fn combo(name: &'static str, values: &[&'static str], set: Setter<T, usize>) -> Self {
        Self { name, kind: Kind::Combo(values.into(), set) }
    }

    /// Any text, which is empty by default.
    pub fn text(name: &'static str, set: fn(&mut T, &str) -> Result<(), String>) -> Self {
        Self { name, kind: Kind::Text(set) }
    }

    /// An action, which has no value.
    pub fn button(name: &'static str, press: fn(&mut T)) -> Self {
        Self { name, kind: Kind::Button(press) }
    }

    fn read(&self, value: &str) -> Result<Change<T>, String> {
        let wrong = |wanted: &str| format!("{} is {wanted}, not {}", self.name, quoted(value));
        Ok(match self.kind {
            Kind::Spin(_, ref range, set) => {
                let wanted = format!("a number from {} to {}", range.start(), range.end());
                let number = value.parse().ok().filter(|number| range.contains(number));
                let number = number.ok_or_else(|| wrong(&wanted))?;
                Box::new(move |target| set(target, number))
            }
            Kind::Check(_, set) => {
                let on = value.to_ascii_lowercase().parse().map_err(|_| wrong("true or false"))?;
                Box::new(move |target| {
                    set(target, on);
                    Ok(())
                })
            }
            Kind::Combo(ref values, set) => {
                let index = values.iter().position(|it| it.eq_ignore_ascii_case(value));
                let index = index.ok_or_else(|| wrong(&format!("one of {}", values.join(", "))))?;
                Box::new(move |target| set(target, index))
            }
            Kind::Text(set) => {
                let text = if value == EMPTY { String::new() } else { value.into() };
                Box::new(move |target| set(target, &text))
            }
            Kind::Button(press) => Box::new(move |target| {
                press(target);
                Ok(())
            }),
        })
    }
}

/// The option's line in the answer to `uci`.
impl<T> fmt::Display for UciOption<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "option name {} type ", self.name)?;
        match &self.kind {
            Kind::Spin(default, range, _) => {
                write!(f, "spin default {default} min {} max {}", range.start(), range.end())
            }
            Kind::Check(default, _) => write!(f, "check default {default}"),
            Kind::Combo(values, _) => {
                write!(f, "combo default {} var {}", values[0], values.join(" var "))
            }
            Kind::Text(_) => write!(f, "string default {EMPTY}"),
            Kind::Button(_) => f.write_str("button"),
        }
    }
}

impl<T> fmt::Debug for UciOption<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("UciOption").field("name", &self.name).finish_non_exhaustive()
    }
}

/// A `setoption` command.
pub(crate) struct SetOption<'a> {
    pub(crate) name: String,
    value: &'a str,
}

impl<'a> SetOption<'a> {
    /// Reads the command `line`. `words` are its words after `setoption`, as slices of it.
    pub(crate) fn parse(line: &'a str, words: &[&'a str]) -> Result<Self, String> {
        let mut parts = words.splitn(2, |&word| word == "value");
        let Some(["name", name @ ..]) = parts.next().filter(|words| words.len() > 1) else {
            return Err(invalid("expected setoption name NAME value VALUE"));
        };
        // The value is taken from the line, since a path may hold runs of spaces.
        let first = parts.next().and_then(|words| words.first());
        let start = first.map_or(line.len(), |word| word.as_ptr().addr() - line.as_ptr().addr());
        Ok(Self { name: name.join(" "), value: line[start..].trim_end() })
    }

    /// The change that the command asks for. `None` if it names none of `options`.
    pub(crate) fn of<T: 'static>(
        &self,
        options: &[UciOption<T>],
    ) -> Result<Option<Change<T>>, String> {
        let option = options.iter().find(|it| it.name.eq_ignore_ascii_case(&self.name));
        option.map(|it| it.read(self.value)).transpose().map_err(invalid)
    }
}

/// Match runners look for the words `Invalid option`.
pub(crate) fn invalid(cause: impl fmt::Display) -> String {
    format!("Invalid option: {cause}")
}
