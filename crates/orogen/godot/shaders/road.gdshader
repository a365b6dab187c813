// A road or its masonry, as "Roads" in Orogen's docs/spec/runtime.md specifies.
shader_type spatial;
render_mode diffuse_lambert;

#include "color.gdshaderinc"
#include "surface.gdshaderinc"

uniform vec3 road_color;
uniform vec4 road_mean;
uniform vec4 road_layout;

void fragment() {
	Pixel pixel = Pixel(normalize(NORMAL), dFdx(VERTEX), dFdy(VERTEX));
	// The binormal points up the image, and v grows down it.
	Plane plane = Plane(UV, UV, normalize(TANGENT), -normalize(BINORMAL));
	Shaded road = shade_mapped(surface_of(road_layout, road_mean), road_color, pixel, plane);
	ALBEDO = orogen_to_output(road.albedo);
	NORMAL = road.normal;
	ROUGHNESS = road.roughness;
	SPECULAR = orogen_specular(road.roughness);
}
