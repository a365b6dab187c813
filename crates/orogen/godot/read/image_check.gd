@tool
## Finds damaged images before Godot's decoders do, which log several errors that name no file.

const PNG_SIGNATURE: PackedByteArray = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a]
const PNG_LAST_CHUNK: PackedByteArray = [0x49, 0x45, 0x4e, 0x44]
## The bytes of each of a chunk's length, type and checksum.
const FIELD := 4
const GZIP_TRAILER := 8

const JPEG_START: PackedByteArray = [0xff, 0xd8]
const JPEG_END := "ffd9"
## Some programs write a little after the end of the image.
const JPEG_TAIL := 1 << 16


static func is_whole_png(data: PackedByteArray) -> bool:
	if data.slice(0, PNG_SIGNATURE.size()) != PNG_SIGNATURE:
		return false
	var at := PNG_SIGNATURE.size()
	while at + 3 * FIELD <= data.size():
		var end := at + 2 * FIELD + _big_endian(data, at)
		if end + FIELD > data.size():
			return false
		var chunk := data.slice(at + FIELD, end)
		if _crc32(chunk) != _big_endian(data, end):
			return false
		if chunk == PNG_LAST_CHUNK:
			return true
		at = end + FIELD
	return false


static func is_whole_jpeg(data: PackedByteArray) -> bool:
	if data.slice(0, JPEG_START.size()) != JPEG_START:
		return false
	return JPEG_END in data.slice(maxi(data.size() - JPEG_TAIL, 0)).hex_encode()


static func _big_endian(data: PackedByteArray, at: int) -> int:
	return data[at] << 24 | data[at + 1] << 16 | data[at + 2] << 8 | data[at + 3]


## Godot's only CRC-32 is the one that ends a gzip stream.
static func _crc32(data: PackedByteArray) -> int:
	var stream := data.compress(FileAccess.COMPRESSION_GZIP)
	return stream.decode_u32(stream.size() - GZIP_TRAILER)
