//! The choice among an EXR's channels.
//!
//! A writer keeps each render pass in a part of its own, or before a dot in its channels' names, or
//! as one channel with a name of its own. All three are layers here.

use exr::meta::header::Header;

use crate::Fault;
use crate::heights::options::{Channel, HeightFile};
use crate::heights::raster::no_channel;

/// The channels that together make one picture, with its depth.
const PICTURE: [&str; 8] = ["R", "G", "B", "A", "Y", "RY", "BY", "Z"];

/// One channel of one part.
pub(super) struct ExrChannel {
    pub(super) part: usize,
    /// Its place among the part's channels.
    pub(super) index: usize,
    /// Empty for the main picture of a part that has no name.
    layer: String,
    /// What follows the last dot of its name.
    letter: String,
    /// What else `layer` may say to mean it.
    aliases: [String; 4],
}

impl ExrChannel {
    fn new(header: &Header, part: usize, index: usize) -> Self {
        let part_name = header.own_attributes.layer_name.as_ref();
        let part_name = part_name.map(ToString::to_string).unwrap_or_default();
        let name = header.channels.list[index].name.to_string();
        let (prefix, letter) = match name.rsplit_once('.') {
            Some(halves) => halves,
            None if is_of_picture(&name) || header.channels.list.len() == 1 => ("", &*name),
            None => (&*name, &*name),
        };
        let layer = if prefix.starts_with(&part_name) {
            prefix.to_owned()
        } else {
            dotted(&part_name, prefix)
        };
        Self {
            part,
            index,
            letter: letter.into(),
            aliases: [
                dotted(&layer, letter),
                name.clone(),
                prefix.into(),
                part_name,
            ],
            layer,
        }
    }

    fn full_name(&self) -> &str {
        &self.aliases[0]
    }

    fn is(&self, letter: &str) -> bool {
        self.letter.eq_ignore_ascii_case(letter)
    }
}

pub(super) fn planes(headers: &[Header]) -> Vec<ExrChannel> {
    let mut planes = Vec::new();
    for (part, header) in headers.iter().enumerate() {
        for index in 0..header.channels.list.len() {
            planes.push(ExrChannel::new(header, part, index));
        }
    }
    planes
}

/// The channel that a recipe means.
pub(super) fn choose<'a>(
    planes: &'a [ExrChannel],
    file: &HeightFile,
) -> Result<&'a ExrChannel, Fault> {
    let mut found: Vec<&ExrChannel> = match &file.layer {
        Some(layer) => named(planes, layer),
        None => planes.iter().collect(),
    };
    if file.channel.is_none() && found.iter().any(|plane| !plane.is("A")) {
        found.retain(|plane| !plane.is("A"));
    }
    let Some(first) = found.first() else {
        let layer = file.layer.as_deref().unwrap_or_default();
        return Err(Fault::new(
            format!("it has no layer {layer:?}, only {}", listed(planes)),
            "write one of those as `layer`",
        ));
    };
    if found.iter().any(|plane| plane.layer != first.layer) {
        return Err(ambiguous(planes));
    }
    match file.channel {
        Some(channel) => coloured(&found, channel).ok_or_else(|| no_channel(channel)),
        None => grey(&found).ok_or_else(|| ambiguous(planes)),
    }
}

/// The doubt about a picture that was read in place of the depth beside it.
pub(super) fn ignored_depth(
    planes: &[ExrChannel],
    chosen: &ExrChannel,
    file: &HeightFile,
) -> Option<Fault> {
    if file.layer.is_some() || file.channel.is_some() || chosen.is("Z") {
        return None;
    }
    let depth = planes.iter().find(|plane| plane.is("Z"))?.full_name();
    let chosen = chosen.full_name();
    Some(Fault::new(
        format!("its channel {chosen:?} was read, and it also has {depth:?}"),
        format!("add `layer: {chosen:?}` or `layer: {depth:?}` to say which holds the heights"),
    ))
}

/// A name for each grey picture: its layer's if that is enough, or else its channel's.
pub(super) fn names(planes: &[ExrChannel]) -> Vec<String> {
    let mut layers: Vec<&str> = planes.iter().map(|plane| &*plane.layer).collect();
    layers.sort_unstable();
    layers.dedup();
    let mut names = Vec::new();
    for layer in layers {
        let mut members: Vec<&ExrChannel> =
            planes.iter().filter(|plane| plane.layer == layer).collect();
        members.retain(|plane| !plane.is("A"));
        if !layer.is_empty() && grey(&members).is_some() {
            names.push(layer.to_owned());
        } else {
            names.extend(members.iter().map(|plane| plane.full_name().to_owned()));
        }
    }
    names
}

fn named<'a>(planes: &'a [ExrChannel], name: &str) -> Vec<&'a ExrChannel> {
    let matching = |is_meant: &dyn Fn(&ExrChannel) -> bool| -> Vec<&'a ExrChannel> {
        planes.iter().filter(|plane| is_meant(plane)).collect()
    };
    let mut found = matching(&|plane| plane.layer == name);
    if found.is_empty() {
        found = matching(&|plane| plane.full_name() == name);
    }
    if found.is_empty() {
        found = matching(&|plane| plane.aliases.iter().any(|alias| alias == name));
    }
    found
}

fn coloured<'a>(layer: &[&'a ExrChannel], channel: Channel) -> Option<&'a ExrChannel> {
    match channel {
        Channel::Red => lettered(layer, "R"),
        Channel::Green => lettered(layer, "G"),
        Channel::Blue => lettered(layer, "B"),
        Channel::Alpha => lettered(layer, "A"),
        Channel::TerrainRgb | Channel::Terrarium => None,
    }
}

fn grey<'a>(layer: &[&'a ExrChannel]) -> Option<&'a ExrChannel> {
    if let [only] = layer {
        return Some(only);
    }
    // Beside an X, a Y is a coordinate and not a brightness.
    if lettered(layer, "X").is_some() {
        return None;
    }
    lettered(layer, "Y").or_else(|| lettered(layer, "R"))
}

fn lettered<'a>(layer: &[&'a ExrChannel], letter: &str) -> Option<&'a ExrChannel> {
    layer.iter().copied().find(|plane| plane.is(letter))
}

fn ambiguous(planes: &[ExrChannel]) -> Fault {
    Fault::new(
        format!("it holds several layers: {}", listed(planes)),
        "add `layer` with the name of the one to read",
    )
}

fn listed(planes: &[ExrChannel]) -> String {
    let quoted: Vec<String> = names(planes)
        .iter()
        .map(|name| format!("{name:?}"))
        .collect();
    quoted.join(", ")
}

fn is_of_picture(name: &str) -> bool {
    PICTURE
        .iter()
        .any(|letter| letter.eq_ignore_ascii_case(name))
}

fn dotted(first: &str, second: &str) -> String {
    if first.is_empty() || second.is_empty() {
        format!("{first}{second}")
    } else {
        format!("{first}.{second}")
    }
}
