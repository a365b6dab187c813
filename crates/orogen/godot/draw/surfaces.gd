@tool
## A terrain's surfaces as texture arrays, for `shaders/surface.gdshaderinc`.
##
## The layers of an array have one size. So there are two sets, and one large surface does not make
## all of the built-in ones as large.

const Listing := preload("../read/listing.gd")
const Manifest := preload("../read/manifest.gd")
const Reader := preload("../read/reader.gd")

## The texels along a side of a built-in surface.
const SMALL := 512
const LEVEL_NORMAL := Color(0.5, 0.5, 1.0)
const PLAIN_HEIGHT_ROUGHNESS := Color(0.5, 0.9, 0.0)

## It changes whenever any image does.
var key := "surfaces"

var _small: Array[Manifest.Surface] = []
var _large: Array[Manifest.Surface] = []


func _init(manifest: Manifest) -> void:
	for surface: Manifest.Surface in manifest.surfaces.values():
		(_large if _side(surface) > SMALL else _small).append(surface)
		key += " " + Listing.key_of(surface.images)


## The shader's `layout` of a surface: its size, its layer, and 1 if that is in the large set.
func layout(surface: Manifest.Surface) -> Vector4:
	if surface == null:
		return Vector4(1, 1, -1, 0)
	var is_large := surface in _large
	var layer := (_large if is_large else _small).find(surface)
	return Vector4(surface.size.x, surface.size.y, layer, float(is_large))


## The shader's `mean` of a surface: that colour, and 1 if it is regular.
static func mean(surface: Manifest.Surface) -> Vector4:
	if surface == null:
		return Vector4.ZERO
	return Vector4(surface.mean.r, surface.mean.g, surface.mean.b, float(surface.is_regular))


## The work of a job whose result is the shader's uniforms. A faulty image becomes a plain one.
func work() -> Callable:
	return _read.bind(_small, _large)


static func _read(
	reader: Reader, small: Array[Manifest.Surface], large: Array[Manifest.Surface]
) -> Dictionary[StringName, Variant]:
	var uniforms: Dictionary[StringName, Variant] = {&"has_surfaces": true}
	uniforms.merge(_read_set(reader, "small", small))
	uniforms.merge(_read_set(reader, "large", large))
	return uniforms


static func _read_set(
	reader: Reader, name: String, surfaces: Array[Manifest.Surface]
) -> Dictionary[StringName, Variant]:
	if surfaces.is_empty():
		return {}
	var side: int = surfaces.map(_side).max()
	var color_heights: Array[Image] = []
	var normal_roughnesses: Array[Image] = []
	for surface: Manifest.Surface in surfaces:
		var color := _texels(reader, surface.images[0], side, surface.mean.linear_to_srgb())
		var normal := _texels(reader, surface.images[1], side, LEVEL_NORMAL)
		var height_roughness := _texels(reader, surface.images[2], side, PLAIN_HEIGHT_ROUGHNESS)
		color_heights.append(_color_height(color, height_roughness, side))
		normal_roughnesses.append(_normal_roughness(normal, height_roughness, side))
	return {
		name + "_color_heights": _array(reader, color_heights),
		name + "_normal_roughnesses": _array(reader, normal_roughnesses),
	}


static func _side(surface: Manifest.Surface) -> int:
	return maxi(surface.resolution.x, surface.resolution.y)


## In RGBA.
static func _texels(reader: Reader, file: Listing.File, side: int, plain: Color) -> PackedByteArray:
	var image := reader.image(file.path)
	if image == null:
		image = Image.create_empty(1, 1, false, Image.FORMAT_RGBA8)
		image.fill(plain)
	image.convert(Image.FORMAT_RGBA8)
	image.resize(side, side)
	return image.get_data()


## In linear light, since Godot's mipmaps of sRGB would be too dark.
static func _color_height(color: PackedByteArray, height: PackedByteArray, side: int) -> Image:
	var linear := PackedFloat32Array()
	for byte in 256:
		linear.append(Color8(byte, 0, 0).srgb_to_linear().r)
	var floats := PackedFloat32Array()
	floats.resize(color.size())
	for at in range(0, color.size(), 4):
		floats[at] = linear[color[at]]
		floats[at + 1] = linear[color[at + 1]]
		floats[at + 2] = linear[color[at + 2]]
		floats[at + 3] = height[at] / 255.0
	var bytes := floats.to_byte_array()
	var image := Image.create_from_data(side, side, false, Image.FORMAT_RGBAF, bytes)
	image.generate_mipmaps()
	image.convert(Image.FORMAT_RGBAH)
	return image


static func _normal_roughness(normal: PackedByteArray, rough: PackedByteArray, side: int) -> Image:
	for at in range(0, normal.size(), 4):
		normal[at + 3] = rough[at + 1]
	var image := Image.create_from_data(side, side, false, Image.FORMAT_RGBA8, normal)
	image.generate_mipmaps()
	return image


static func _array(reader: Reader, images: Array[Image]) -> Texture2DArray:
	reader.bytes_held += images.size() * images[0].get_data_size()
	var array := Texture2DArray.new()
	array.create_from_images(images)
	return array
