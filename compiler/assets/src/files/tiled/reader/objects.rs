//! Objects, with what they take from their templates, tiles and classes.

use std::rc::Rc;

use vblank_rom::video::cell;

use super::node::Node;
use super::outline::Outline;
use super::props::Prop;
use super::{GID_MASK, Numbering, Reader};
use crate::Point;
use crate::files::bitmap;
use crate::files::tiled::Object;

impl Reader {
    /// An object's template: the object in it, and the numbering of its tile set.
    fn template(&mut self, object: &Node) -> Result<Option<Rc<(Node, Numbering)>>, String> {
        let Some(path) = object.path("template") else {
            return Ok(None);
        };
        if !self.templates.contains_key(&path) {
            let unread = |problem| {
                format!(
                    "{} needs a template that cannot be read: {problem}",
                    self.name
                )
            };
            let file = Node::open(&path, "template", &mut self.parts).map_err(unread)?;
            let model = file
                .child("object")
                .filter(|it| it.get("template").is_none());
            let model = model.ok_or_else(|| file.problem("a template needs one object, with no template of its own; save it again from Tiled"))?;
            let template = Rc::new((model.clone(), self.read_sets(&file)?));
            self.templates.insert(path.clone(), template);
        }
        Ok(self.templates.get(&path).cloned())
    }

    pub(super) fn read_object(&mut self, node: &Node, layer: usize) -> Result<Object, String> {
        let template = self.template(node)?;
        let model = template.as_ref().map(|it| &it.0);
        let sources = || model.into_iter().chain([node]);
        let latest = |field: fn(&Node) -> &str| {
            let found = sources().map(field).rfind(|text| !text.is_empty());
            found
                .unwrap_or_default()
                .chars()
                .take(1024)
                .collect::<String>()
        };
        let mut outline = Outline::read(node, model)?;
        self.corners.spend(outline.path().len() as u64)?;
        let mut object = Object {
            id: node.number("id", 0..=u32::MAX, 0)?,
            degrees: outline.degrees,
            name: latest(|it| it.string("name")),
            class: latest(Node::class),
            layer,
            ..Object::default()
        };

        let (owner, numbering) = match &template {
            Some(template) if node.get("gid").is_none() => (&template.0, &template.1),
            _ => (node, &self.level.numbering),
        };
        let (gid, mut tile) = (owner.number("gid", 0..=u32::MAX, 0)?, None);
        let mut shown_tile = None;
        if gid & GID_MASK != 0 {
            let missing = || {
                owner.problem(
                    "the object's tile is in no tile set; add the missing tile set to the map",
                )
            };
            let (set, id) = numbering.find(gid).ok_or_else(missing)?;
            self.fit_to_tile(&mut outline, set, id)
                .map_err(|problem| node.problem(problem))?;
            object.mirrored = gid & cell::FLIP_X != 0;
            tile = self.level.sets[set].tiles.get(&id);
            shown_tile = Some((set, id, gid & !GID_MASK));
        }
        if let Some(tile) = tile.filter(|_| object.class.is_empty()) {
            object.class = tile.class.clone();
        }
        object.properties = self.classes.defaults(&object.class)?;
        if let Some(tile) = tile {
            // The defaults of the tile's class do not replace those of the object's own.
            let usual = self.classes.defaults(&tile.class)?;
            let mut given = tile.properties.clone();
            given.retain(|name, value| {
                !object.properties.contains_key(name) || usual.get(name) != Some(value)
            });
            self.classes.inherit(&given, &mut object.properties)?;
        }
        for source in sources() {
            self.classes.add_own(source, &mut object.properties)?;
            object.own.extend(self.classes.saved(source)?.into_keys());
        }

        let (level, saved) = (&self.level, outline.position);
        let name = if object.name.is_empty() {
            String::new()
        } else {
            format!(" \"{}\"", object.name)
        };
        let class = if object.class.is_empty() {
            "no class"
        } else {
            &object.class
        };
        object.title = format!(
            "{}, layer \"{}\", object {}{name} ({class}, at {}, {})",
            self.name, level.layers[layer].name, object.id, saved.x as f32, saved.y as f32
        );
        let corner = |cells: i32, side: i32| f64::from(cells) * f64::from(side);
        let corner = Point::new(
            corner(level.corner.0, level.tile.0),
            corner(level.corner.1, level.tile.1),
        );
        outline.position = saved + Point::from(level.layers[layer].look.offset) - corner;
        let whole = |point: Point| (point.x.round() as i32, point.y.round() as i32);
        (object.x, object.y) = whole(outline.position + outline.corner);
        (object.width, object.height) = whole(outline.size);
        object.points = outline
            .path()
            .iter()
            .map(|&own| whole(outline.place(own)))
            .collect();
        object.bounds = (object.x, object.y, object.width, object.height);
        if outline.degrees != 0.0 || !object.points.is_empty() {
            let (low, high) = outline.bounds();
            let ((left, top), (right, bottom)) = (whole(low), whole(high));
            object.bounds = (
                left,
                top,
                right.saturating_sub(left),
                bottom.saturating_sub(top),
            );
        }
        if shown_tile.is_some() || sources().any(|it| it.child("text").is_some()) {
            let giver = |name| sources().rfind(|it| it.get(name).is_some()).unwrap_or(node);
            let props = &mut self.level.layers[layer].props;
            object.prop = Some(props.len());
            props.push(Prop {
                id: object.id,
                tile: shown_tile,
                outline,
                is_visible: giver("visible").is_set("visible", true),
                opacity: giver("opacity").number("opacity", 0.0..=1.0, 1.0)?,
            });
            self.leaves[layer].has_pictures = true;
        }
        Ok(object)
    }

    /// Places a tile object's box about its position. One that has no size takes its tile's.
    fn fit_to_tile(&mut self, outline: &mut Outline, set: usize, id: u32) -> Result<(), String> {
        let set = &mut self.level.sets[set];
        let is_sized = outline.size.x != 0.0 && outline.size.y != 0.0;
        let mut size = set.size;
        if let Some(tile) = set.tiles.get_mut(&id)
            && let Some(image) = &mut tile.image
        {
            if image.size.0 == 0 && !(is_sized && set.offset == (0, 0)) {
                let read = bitmap::load(&image.path)?;
                image.size = (read.width, read.height);
            }
            size = match tile.part {
                [.., 0, _] | [.., 0] => image.size,
                [.., width, height] => (width, height),
            };
        }
        let along = |own: f64, tile: i32, anchor: f64, offset: i32| {
            let side = if own == 0.0 { f64::from(tile) } else { own };
            (
                side,
                f64::from(offset) * side / f64::from(tile.max(1)) - side * anchor / 2.0,
            )
        };
        (outline.size.x, outline.corner.x) =
            along(outline.size.x, size.0, set.anchor.0, set.offset.0);
        (outline.size.y, outline.corner.y) =
            along(outline.size.y, size.1, set.anchor.1, set.offset.1);
        Ok(())
    }
}
