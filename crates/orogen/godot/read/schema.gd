@tool
## Checks parsed JSON before it is used, so that a damaged file gives one error and stops no script.
##
## A schema is one of the constants here, a `Variant.Type`, `Vector2(least, most)` for a number,
## `[item]` for a list, `[item, length]`, or a dictionary of fields. The name of an optional field
## ends in `?`. Other fields are allowed.

## Ten times the greatest length or scale that a recipe may have.
const LARGEST := 1e8

const NUMBER := Vector2(-LARGEST, LARGEST)
const POSITIVE := Vector2(1.0 / LARGEST, LARGEST)
const TEXT := TYPE_STRING
## A whole number from 0.
const COUNT := -1
## The name of a file in the same folder.
const FILE := -2

const PAIR := [NUMBER, 2]
const TRIPLE := [NUMBER, 3]
const BOX := {"min": TRIPLE, "max": TRIPLE}

const LARGEST_COUNT := 1 << 32


## What is wrong with `value`, or "" if it fits.
static func fault(value: Variant, schema: Variant, place := "") -> String:
	if schema is Dictionary and value is Dictionary:
		return _fault_of_fields(value, schema, place)
	if schema is Array and value is Array:
		return _fault_of_items(value, schema, place)
	if schema is Vector2 and value is float and value >= schema.x and value <= schema.y:
		return ""
	if schema is int and _is_of_kind(value, schema):
		return ""
	if schema is int and schema == FILE and value is String:
		return "names `%s`, which is not a plain file name" % value
	return "has a wrong `%s`" % place


## Whether a point from a binary file could be part of a terrain. One with a NAN could not.
static func is_in_range(point: Vector3) -> bool:
	return point.length() <= LARGEST


static func vector(triple: Array) -> Vector3:
	return Vector3(triple[0], triple[1], triple[2])


static func box(corners: Dictionary) -> AABB:
	return AABB(vector(corners.min), Vector3.ZERO).expand(vector(corners.max))


## Three bytes of sRGB, in linear light.
static func color(triple: Array) -> Color:
	return Color8(triple[0], triple[1], triple[2]).srgb_to_linear()


static func _fault_of_fields(fields: Dictionary, schema: Dictionary, place: String) -> String:
	for marked: String in schema:
		var name := marked.trim_suffix("?")
		var value: Variant = fields.get(name)
		if value == null and name != marked and not fields.has(name):
			continue
		var found := fault(value, schema[marked], name if place == "" else place + "." + name)
		if found != "":
			return found
	return ""


static func _fault_of_items(items: Array, schema: Array, place: String) -> String:
	if schema.size() > 1 and items.size() != schema[1]:
		return "has a wrong `%s`" % place
	for item: Variant in items:
		var found := fault(item, schema[0], place)
		if found != "":
			return found
	return ""


static func _is_of_kind(value: Variant, kind: int) -> bool:
	match kind:
		COUNT:
			return value is float and value >= 0 and value < LARGEST_COUNT
		FILE:
			return value is String and _is_plain_name(value)
	return typeof(value) == kind


static func _is_plain_name(name: String) -> bool:
	return name not in ["", ".", ".."] and "/" not in name and "\\" not in name
