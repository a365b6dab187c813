// One surface on one plane, as "Scales", "Hiding repeats" and "Roads" in Orogen's
// docs/spec/runtime.md specify.

// Each has a layer for each surface: linear colour with height, and normal with roughness.
uniform sampler2DArray small_color_heights : filter_linear_mipmap_anisotropic, repeat_enable;
uniform sampler2DArray small_normal_roughnesses : filter_linear_mipmap_anisotropic, repeat_enable;
uniform sampler2DArray large_color_heights : filter_linear_mipmap_anisotropic, repeat_enable;
uniform sampler2DArray large_normal_roughnesses : filter_linear_mipmap_anisotropic, repeat_enable;
// It is false until they have loaded.
uniform bool has_surfaces = false;

const float DARKEST = 1e-4;
const float PLAIN_ROUGHNESS = 0.9;
const float REGULAR_BLUR = 0.125;
const float MAGNIFICATION[3] = {1.0, 7.0, 47.0};
// Each pair is for level ground and for steep ground.
const vec2 BLUR[3] = {vec2(0.0), vec2(0.015625, 0.0078125), vec2(0.015625, 0.0078125)};
const vec2 CONTRAST[3] = {vec2(1.0), vec2(0.7, 0.7), vec2(0.6, 0.7)};
const vec2 RELIEF[3] = {vec2(1.0), vec2(0.3, 0.8), vec2(0.15, 0.8)};

// The size is in metres along u and v. Without a surface, the layer is negative.
struct Surface { vec2 size; float layer; bool is_large; vec3 mean; bool is_regular; };
// A place in metres, the same less whole periods of the finest scale, and the unit vectors along
// which its coordinates grow.
struct Plane { vec2 uv; vec2 reduced_uv; vec3 u; vec3 v; };
// The ground's unit normal, and the steps to the next pixels across and up.
struct Pixel { vec3 normal; vec3 dx; vec3 dy; };
struct Texel { vec4 color_height; vec4 normal_roughness; };
struct Detail { vec3 color; float height; vec3 tilt; float roughness; };
struct Shaded { vec3 albedo; vec3 normal; float roughness; };

Surface surface_of(vec4 layout_of_surface, vec4 mean) {
	bool is_large = layout_of_surface.w > 0.0;
	return Surface(layout_of_surface.xy, layout_of_surface.z, is_large, mean.rgb, mean.a > 0.0);
}

Detail no_detail() { return Detail(vec3(0.0), 0.0, vec3(0.0), 0.0); }

Detail plain_detail() { return Detail(vec3(1.0), 0.0, vec3(0.0), PLAIN_ROUGHNESS); }

float footprint_of(Pixel pixel) { return sqrt(length(pixel.dx) * length(pixel.dy)); }

void add_detail(inout Detail sum, float weight, Detail detail) {
	sum.color += weight * detail.color;
	sum.height += weight * detail.height;
	sum.tilt += weight * detail.tilt;
	sum.roughness += weight * detail.roughness;
}

vec3 tilted(vec3 normal, vec3 tilt) {
	return normalize(normal + tilt - normal * dot(normal, tilt));
}

vec2 patch_offset(ivec2 cell) {
	uint h = uint((cell.x & 255) + 256 * (cell.y & 255) + 1) * 0x9e3779b1u;
	h = (h ^ (h >> 15u)) * 0x85ebca77u;
	h = (h ^ (h >> 13u)) * 0xc2b2ae3du;
	h ^= h >> 16u;
	return vec2(float(h >> 16u), float(h & 0xffffu)) / 65536.0;
}

Texel fetch_texel(Surface surface, vec2 uv, mat2 gradients) {
	vec3 at = vec3(uv, surface.layer);
	Texel texel;
	if (surface.is_large) {
		texel.color_height = textureGrad(large_color_heights, at, gradients[0], gradients[1]);
		texel.normal_roughness = textureGrad(large_normal_roughnesses, at, gradients[0], gradients[1]);
	} else {
		texel.color_height = textureGrad(small_color_heights, at, gradients[0], gradients[1]);
		texel.normal_roughness = textureGrad(small_normal_roughnesses, at, gradients[0], gradients[1]);
	}
	texel.normal_roughness.xyz = 2.0 * texel.normal_roughness.xyz - 1.0;
	return texel;
}

Texel patched_texel(Surface surface, vec2 uv, mat2 gradients, ivec2 start) {
	vec2 skewed = 1.5 * vec2(uv.x + 0.5 * uv.y, uv.y);
	vec2 within = fract(skewed);
	ivec2 first = ivec2(floor(skewed)) + start;
	ivec2 third = within.x > within.y ? ivec2(1, 0) : ivec2(0, 1);
	float least = min(within.x, within.y);
	float most = max(within.x, within.y);
	vec3 weights = vec3(1.0 - most, least, most - least);
	vec3 excess = weights - 0.55 * max(weights.x, max(weights.y, weights.z));

	Texel sum = Texel(vec4(0.0), vec4(0.0));
	float claims = 0.0;
	for (int corner = 0; corner < 3; corner++) {
		if (excess[corner] <= 0.0) {
			continue;
		}
		ivec2 cell = first + (corner == 2 ? third : ivec2(corner));
		Texel texel = fetch_texel(surface, uv + patch_offset(cell), gradients);
		float claim = excess[corner] * excess[corner] * exp2(8.0 * texel.color_height.w);
		sum.color_height += claim * texel.color_height;
		sum.normal_roughness += claim * texel.normal_roughness;
		claims += claim;
	}
	return Texel(sum.color_height / claims, sum.normal_roughness / claims);
}

float stain_of(Surface surface, Texel texel) {
	return clamp((texel.color_height.g + DARKEST) / (surface.mean.g + DARKEST), 0.85, 1.15);
}

Texel unstained_texel(Surface surface, vec2 uv, mat2 gradients, float width) {
	Texel texel = fetch_texel(surface, uv, gradients);
	Texel blurred = fetch_texel(surface, uv, mat2(max(width, REGULAR_BLUR)));
	texel.color_height.rgb /= stain_of(surface, blurred);
	return texel;
}

// A step in metres as one over images that span so many, and no shorter than the blur.
vec2 gradient_of(vec3 stride, Plane plane, float span, float blur) {
	vec2 heading = normalize(vec2(dot(stride, plane.u), dot(stride, plane.v)) + 1e-12);
	return heading * max(length(stride) / span, blur);
}

Detail surface_detail(Surface surface, Pixel pixel, Plane plane, float steepness, int material) {
	vec2 steep = vec2(1.0 - steepness, steepness);
	float footprint = footprint_of(pixel);
	Detail detail = plain_detail();
	for (int scale = 0; scale < 3; scale++) {
		vec2 span = MAGNIFICATION[scale] * surface.size;
		float longer = max(span.x, span.y);
		float width = footprint / longer;
		float fade = 1.0 - smoothstep(0.0625, 0.25, width);
		if (fade == 0.0) {
			continue;
		}

		vec2 uv = (scale == 0 ? plane.reduced_uv : plane.uv) / span;
		bool is_stain = surface.is_regular && scale > 0;
		float blur = is_stain ? REGULAR_BLUR : dot(BLUR[scale], steep);
		mat2 gradients = mat2(
			gradient_of(pixel.dx, plane, longer, blur), gradient_of(pixel.dy, plane, longer, blur));
		Texel texel;
		if (surface.is_regular && scale == 0) {
			texel = unstained_texel(surface, uv, gradients, width);
		} else {
			texel = patched_texel(surface, uv, gradients, (3 * material + scale) * ivec2(37, 101));
		}

		float contrast = fade * dot(CONTRAST[scale], steep);
		if (is_stain) {
			detail.color *= mix(1.0, stain_of(surface, texel), contrast);
			continue;
		}
		vec3 factor = (texel.color_height.rgb + DARKEST) / (surface.mean + DARKEST);
		if (scale > 0) {
			factor = mix(factor.ggg, factor, 0.5);
		}
		detail.color *= mix(vec3(1.0), factor, contrast);
		detail.height += contrast * (texel.color_height.w - 0.5);
		vec3 normal = texel.normal_roughness.xyz;
		vec3 lean = (normal.x * plane.u - normal.y * plane.v) / max(normal.z, 0.25);
		detail.tilt += fade * dot(RELIEF[scale], steep) * lean;
		if (scale == 0) {
			detail.roughness = mix(PLAIN_ROUGHNESS, texel.normal_roughness.w, fade);
		}
	}
	return detail;
}

// A mesh with texture coordinates in metres, such as a road, whose mean colour is given.
Shaded shade_mapped(Surface surface, vec3 color, Pixel pixel, Plane plane) {
	Detail detail = plain_detail();
	if (has_surfaces && surface.layer >= 0.0) {
		detail = surface_detail(surface, pixel, plane, 0.0, 0);
	}
	return Shaded(min(color * detail.color, 1.0), tilted(pixel.normal, detail.tilt), detail.roughness);
}
