// Seas, lakes and rivers.
shader_type spatial;
render_mode diffuse_lambert, cull_disabled;

#include "water_surface.gdshaderinc"
