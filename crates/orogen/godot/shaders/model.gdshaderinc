// A glTF material. `draw/model_shaders.gd` makes a shader of this for each set of the switches
// MASK, BLEND, DOUBLE_SIDED and COVER.

#ifdef DOUBLE_SIDED
render_mode diffuse_lambert, cull_disabled;
#else
render_mode diffuse_lambert;
#endif

#include "color.gdshaderinc"
#ifdef COVER
#include "cover.gdshaderinc"
#endif

uniform vec4 color_factor = vec4(1.0);
uniform float metallic_factor = 0.0;
uniform float roughness_factor = 1.0;
uniform vec3 emissive_factor = vec3(0.0);
uniform float cutoff = 0.5;

uniform sampler2D color_map : hint_default_white, filter_linear_mipmap_anisotropic;
uniform sampler2D metallic_roughness_map : hint_default_white, filter_linear_mipmap;
uniform sampler2D normal_map : hint_normal, filter_linear_mipmap;
uniform sampler2D occlusion_map : hint_default_white, filter_linear_mipmap;
uniform sampler2D emissive_map : hint_default_white, filter_linear_mipmap;
uniform bool has_normal_map = false;
// The scale of the coordinates, which set they are, and 1 if the image does not repeat.
// All maps but the normals' follow the colour's.
uniform vec4 color_mapping = vec4(1.0, 1.0, 0.0, 0.0);
uniform vec4 normal_mapping = vec4(1.0, 1.0, 0.0, 0.0);

// The share of the light that comes through a cut-out, which is mostly a leaf.
const float TRANSLUCENCY = 0.3;

varying vec4 vertex_color;
#ifdef COVER
// The ground's colour, and how far the instance has faded into it.
varying vec4 ground_fade;
varying vec3 ground_normal;
#endif

vec2 mapped(vec4 mapping, vec2 first, vec2 second, ivec2 size) {
	vec2 uv = mapping.xy * mix(first, second, mapping.z);
	vec2 half_texel = 0.5 / vec2(size);
	return mix(uv, clamp(uv, half_texel, 1.0 - half_texel), mapping.w);
}

void vertex() {
	vertex_color = vec4(orogen_to_linear(COLOR.rgb), COLOR.a);
#ifdef COVER
	float metres = distance(MODEL_MATRIX[3].xyz, CAMERA_POSITION_WORLD);
	VERTEX *= cover_growth(INSTANCE_CUSTOM.a, metres);
	ground_fade = vec4(INSTANCE_CUSTOM.rgb, min(metres / cover_range, 1.0));
	ground_normal = mat3(VIEW_MATRIX) * cover_ground_normal(normalize(MODEL_MATRIX[1].xyz));
#endif
}

void fragment() {
	vec2 uv = mapped(color_mapping, UV, UV2, textureSize(color_map, 0));
	vec4 texel = texture(color_map, uv);
	vec4 color = color_factor * vertex_color * vec4(orogen_to_linear(texel.rgb), texel.a);
	vec4 metallic_roughness = texture(metallic_roughness_map, uv);
	if (has_normal_map) {
		vec2 at = mapped(normal_mapping, UV, UV2, textureSize(normal_map, 0));
		NORMAL = normalize(mat3(TANGENT, BINORMAL, NORMAL) * (2.0 * texture(normal_map, at).xyz - 1.0));
	}
#ifdef COVER
	color.rgb = cover_color(color.rgb, ground_fade.rgb, ground_fade.a);
	NORMAL = normalize(mix(NORMAL, ground_normal, cover_ground_color * ground_fade.a));
#endif

	ALBEDO = orogen_to_output(color.rgb);
	METALLIC = metallic_factor * metallic_roughness.b;
	ROUGHNESS = roughness_factor * metallic_roughness.g;
	SPECULAR = orogen_specular(ROUGHNESS);
	AO = texture(occlusion_map, uv).r;
	EMISSION = orogen_to_output(emissive_factor * orogen_to_linear(texture(emissive_map, uv).rgb));
#ifdef MASK
	ALPHA = color.a;
	ALPHA_SCISSOR_THRESHOLD = cutoff;
#endif
#if defined(MASK) && !defined(COVER)
	BACKLIGHT = vec3(TRANSLUCENCY);
#endif
#ifdef BLEND
	ALPHA = color.a;
#endif
}
