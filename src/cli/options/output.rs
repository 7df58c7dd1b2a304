//! The options that pick a view and its fields.

use anyhow::{Result, bail};

use super::items;
use crate::cli::view::{Field, FieldSet, Layout, View};
use crate::text::{quote, suggest};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Color {
    #[default]
    Auto,
    Always,
    Never,
}

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputOptions {
    /// The full picture of each result
    #[arg(long, group = "view", conflicts_with = "fields")]
    pub explain: bool,
    /// A table, one row a result
    #[arg(long, group = "view")]
    pub table: bool,
    /// One line a value, with no header
    #[arg(short, long, group = "view")]
    pub plain: bool,
    /// A header, then one row a result
    #[arg(long, group = "view")]
    pub csv: bool,
    /// One JSON object a result, with every field
    #[arg(long, group = "view")]
    pub json: bool,
    /// The fields to show, such as bits,value,flags. `--fields help` lists them
    #[arg(long, value_name = "NAMES")]
    pub fields: Vec<String>,
    #[arg(from_global)]
    pub color: Color,
}

impl OutputOptions {
    /// The options that ask for a view.
    pub fn given(&self) -> [(&'static str, bool); 6] {
        let Self { explain, table, plain, csv, json, .. } = *self;
        [
            ("--explain", explain),
            ("--table", table),
            ("--plain", plain),
            ("--csv", csv),
            ("--json", json),
            ("--fields", !self.fields.is_empty()),
        ]
    }

    /// The view asked for, or else `default`.
    pub fn layout(&self, default: View, set: &FieldSet) -> Result<Layout> {
        let views = [View::Card, View::Table, View::Plain, View::Csv, View::Json, View::Plain];
        let asked = self.given().iter().position(|option| option.1).map(|index| views[index]);
        let view = asked.unwrap_or(default);
        let known = || set.all.iter().chain(&set.extra).copied();
        let field = |name: &str| match known()
            .find(|field| field.name().eq_ignore_ascii_case(&name.replace('-', "_")))
        {
            Some(field) => Ok(field),
            None => {
                let names: Vec<&str> = known().map(Field::name).collect();
                let unknown = if name == "help" {
                    String::new()
                } else {
                    format!("there is no field {} here{}; ", quote(name), suggest(name, &names))
                };
                bail!("{unknown}the fields are {}", names.join(", "))
            }
        };
        let fields = match view {
            _ if !self.fields.is_empty() => {
                items(&self.fields).map(field).collect::<Result<_>>()?
            }
            View::Plain => set.plain.clone(),
            View::Table => set.table.clone(),
            _ => set.all.clone(),
        };
        let color = match self.color {
            Color::Auto => {
                anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never
            }
            color => color == Color::Always,
        };
        Ok(Layout {
            view,
            fields,
            is_open: asked.is_none() && matches!(view, View::Card | View::Table),
            color,
        })
    }
}
