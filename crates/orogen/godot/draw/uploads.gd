@tool
## The jobs that make a mesh or a texture from files.

const Asset := preload("../load/asset.gd")
const Geometry := preload("../read/geometry.gd")
const GltfMaterial := preload("../read/gltf_material.gd")
const Listing := preload("../read/listing.gd")
const Loader := preload("../load/loader.gd")
const Reader := preload("../read/reader.gd")

## What Godot stores for each attribute of a vertex.
const ATTRIBUTE_BYTES := {
	Mesh.ARRAY_VERTEX: 12,
	Mesh.ARRAY_NORMAL: 8,
	Mesh.ARRAY_COLOR: 4,
	Mesh.ARRAY_TEX_UV: 8,
	Mesh.ARRAY_TEX_UV2: 8,
}
const MOST_SHORT_INDICES := 1 << 16


class Shape:
	var origin: Vector3
	var mesh := ArrayMesh.new()
	## One for each of the mesh's surfaces.
	var materials: Array[GltfMaterial] = []


## Its value is a `Shape`.
static func shape(loader: Loader, file: Listing.File) -> Asset:
	return loader.request_drawn("shape " + file.key, _shape.bind(file.path, false))


## Its value is a `Shape` whose origin is zero. Each `use` gets a mesh of its own.
static func model(loader: Loader, file: Listing.File, use: String) -> Asset:
	return loader.request_drawn("model %s %s" % [file.key, use], _shape.bind(file.path, true))


## Its value is an `ImageTexture`.
static func texture(loader: Loader, file: Listing.File) -> Asset:
	return loader.request_drawn("texture " + file.key, _texture.bind(file.path))


## Its value is a `Texture2DArray`.
static func splats(loader: Loader, files: Array[Listing.File]) -> Asset:
	return loader.request_drawn("splats " + Listing.key_of(files), _splats.bind(files))


static func _shape(reader: Reader, path: String, is_model: bool) -> Shape:
	var geometry := Geometry.read(reader, path, true)
	if geometry == null:
		return null
	if is_model:
		geometry.drop_origin()
	var made := Shape.new()
	made.origin = geometry.origin
	for primitive: Geometry.Primitive in geometry.primitives:
		made.mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, primitive.arrays)
		made.materials.append(primitive.material)
		reader.bytes_held += _bytes_of(primitive)
	return made


static func _bytes_of(primitive: Geometry.Primitive) -> int:
	var vertices := primitive.vertices.size()
	var bytes := primitive.indices.size() * (4 if vertices > MOST_SHORT_INDICES else 2)
	for attribute: int in ATTRIBUTE_BYTES:
		if primitive.arrays[attribute] != null:
			bytes += ATTRIBUTE_BYTES[attribute] * vertices
	return bytes


static func _texture(reader: Reader, path: String) -> ImageTexture:
	var image := reader.image(path)
	if image == null:
		return null
	# Graphics cards have no format of three bytes.
	if image.get_format() != Image.FORMAT_L8:
		image.convert(Image.FORMAT_RGBA8)
	image.generate_mipmaps()
	reader.bytes_held += image.get_data_size()
	return ImageTexture.create_from_image(image)


static func _splats(reader: Reader, files: Array[Listing.File]) -> Texture2DArray:
	var images: Array[Image] = []
	for file: Listing.File in files:
		var image := reader.image(file.path)
		if image == null:
			return null
		if not images.is_empty() and image.get_size() != images[0].get_size():
			reader.fail(file.path, "differs in size from the tile's other splat maps")
			return null
		image.convert(Image.FORMAT_RGBA8)
		image.generate_mipmaps()
		images.append(image)
	reader.bytes_held += images.size() * images[0].get_data_size()
	var array := Texture2DArray.new()
	array.create_from_images(images)
	return array
