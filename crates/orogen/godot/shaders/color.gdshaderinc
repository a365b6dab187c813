// Colour spaces. Orogen's shaders work in linear light, in every renderer.
#ifndef OROGEN_COLOR
#define OROGEN_COLOR

// Only some renderers decode a `source_color` texture, so none here has that hint.
vec3 orogen_to_linear(vec3 color) {
	vec3 curved = pow((color + 0.055) / 1.055, vec3(2.4));
	return mix(color / 12.92, curved, step(0.04045, color));
}

// A colour in linear light, as `ALBEDO` and `EMISSION` take it.
vec3 orogen_to_output(vec3 color) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	vec3 curved = 1.055 * pow(max(color, 0.0), vec3(1.0 / 2.4)) - 0.055;
	return mix(12.92 * color, curved, step(0.0031308, color));
#else
	return color;
#endif
}

// Matt things have no sheen, which Godot would lay over all of the ground at a low angle.
float orogen_specular(float roughness) {
	return 0.5 * (1.0 - smoothstep(0.4, 0.9, roughness));
}

#endif
