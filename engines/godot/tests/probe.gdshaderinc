// One of nine numbers from -2 to 2, as three bytes.
vec4 report(int index, vec4 first, vec4 second, float last) {
	float value = index < 4 ? first[index & 3] : (index < 8 ? second[index & 3] : last);
	uint bits = uint(clamp(0.25 * value + 0.5, 0.0, 1.0) * 16777215.0);
	return vec4(vec3(uvec3(bits >> 16u, (bits >> 8u) & 255u, bits & 255u)) / 255.0, 1.0);
}
