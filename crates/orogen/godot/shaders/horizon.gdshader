// The sea past the terrain's border.
shader_type spatial;
render_mode diffuse_lambert, cull_disabled;

#define HORIZON
#include "water_surface.gdshaderinc"
