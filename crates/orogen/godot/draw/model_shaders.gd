@tool
## The variants of the shader of glTF materials.

const SOURCE := preload("../shaders/model.gdshaderinc")
## Those of the built-in models. They are compiled at the start, and not in mid-flight.
const COMMON: Array[Array] = [[], ["MASK"], ["COVER"], ["MASK", "COVER"]]

var _variants: Dictionary[PackedStringArray, Shader] = {}


func _init() -> void:
	for defines: Array in COMMON:
		variant(PackedStringArray(defines)).get_rid()


func variant(defines: PackedStringArray) -> Shader:
	if not _variants.has(defines):
		var code := "shader_type spatial;\n"
		for define in defines:
			code += "#define %s\n" % define
		var shader := Shader.new()
		shader.code = code + '#include "%s"\n' % SOURCE.resource_path
		_variants[defines] = shader
	return _variants[defines]
