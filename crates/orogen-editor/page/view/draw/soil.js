// The shader code that says what the ground is made of.
//
// A recipe gives a material only a colour, so the grain follows from that: green grows, white is
// smooth, and the rest is stony, or bare rock where it is steep.

import { MOST_SPLAT_MAPS } from "../splats.js";

export const SOIL = `
const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);
uniform sampler2DArray splats;
uniform int splatCount;
uniform vec4 splatArea;
uniform mat4 palette[${MOST_SPLAT_MAPS}];

struct Soil { vec3 color; vec3 normal; };

// Where a place lies in an image that has a texel at each sample of an area.
vec2 texelPlace(vec2 place, vec4 area, vec2 size) {
  return ((place - area.xy) / (area.zw - area.xy) * (size - 1.0) + 0.5) / size;
}

// Close up, each material wins ragged patches in proportion to its weight, in place of a blur.
vec3 splatColor(vec2 place) {
  vec2 size = vec2(textureSize(splats, 0).xy);
  vec2 uv = texelPlace(place, splatArea, size);
  float spacing = (splatArea.z - splatArea.x) / (size.x - 1.0);
  float texelsAPixel = sqrt(length(dFdx(place)) * length(dFdy(place))) / spacing;
  float sharpness = mix(5.0, 1.0, smoothstep(0.0, 1.2, texelsAPixel));
  vec2 rag = soft(place / (37.0 * spacing)).ra + soft(TURN * place / (3.1 * spacing)).ra;
  vec4 sum = vec4(0);
  for (int map = 0; map < splatCount; map++) {
    vec4 weights = texture(splats, vec3(uv, map)) * exp2(2.6 * vec4(rag, -rag));
    sum += palette[map] * pow(weights + 1e-4, vec4(sharpness));
    rag = TURN * rag;
  }
  return sum.rgb / sum.a;
}

vec3 wildColor(vec2 place, vec3 normal) {
  float slope = 1.0 - normal.y + 0.12 * soft(place / 61.0).a;
  vec3 turf = mix(vec3(0.15, 0.2, 0.06), vec3(0.23, 0.21, 0.1), smoothstep(0.05, 0.2, slope));
  return mix(turf, vec3(0.22, 0.2, 0.18), smoothstep(0.21, 0.26, slope));
}

// Blocks of three sizes on an upright plane: their shade, and their tilt along it and up it.
vec3 crags(vec2 place) {
  vec4 large = stony(TURN * (place * vec2(1.0, 0.55)) / 310.0);
  vec4 middle = stony(place * vec2(0.7, 1.0) / 47.0);
  vec4 small = stony(TURN * place / 6.1);
  vec4 streak = soft(place / vec2(90.0, 23.0));
  vec4 sum = 0.8 * large + 0.7 * middle + 0.5 * small;
  return vec3(0.35 * sum.r + 0.7 * sum.a + 0.7 * streak.r, sum.gb + 0.5 * streak.gb);
}

Soil rockFace(Soil soil, vec3 world) {
  vec2 sides = pow(abs(soil.normal.xz), vec2(4)) + 1e-6;
  sides /= sides.x + sides.y;
  vec3 east = sides.x * crags(world.zy), south = sides.y * crags(world.xy);
  vec3 tilt = vec3(south.y, east.z + south.z, east.y);
  return Soil(soil.color * exp2(east.x + south.x), soil.normal + 0.6 * tilt);
}

Soil withGrain(Soil soil, vec3 world) {
  vec2 place = world.xz;
  vec3 color = soil.color;
  float growth = smoothstep(-0.05, 0.2, 1.0 - max(color.r, color.b) / (color.g + 1e-4));
  float rough = 1.0 - 0.8 * smoothstep(0.5, 0.75, min(color.r, color.b));
  float stone = (1.0 - growth) * rough;
  vec4 vast = soft(TURN * place / 1130.0), broad = soft(place / 127.0);
  vec4 near = soft(TURN * place / 13.7), fine = soft(place / 1.63);
  vec4 pebbles = stone * smoothstep(-0.15, 0.15, near.r) * stony(TURN * place / 1.1);

  float shade = 0.3 * vast.a + 0.5 * broad.a + 0.6 * near.a + mix(0.6, 1.5, growth) * fine.a;
  float dryness = growth * (vast.r + broad.r + 0.8 * near.r + 0.7 * fine.r);
  color *= exp2(rough * shade + 0.6 * pebbles.r + pebbles.a + dryness * vec3(0.8, 0.3, 0.25));
  vec2 tilt = 0.16 * broad.gb + (0.22 * near.gb + 0.5 * pebbles.gb) * TURN + 0.3 * fine.gb;
  Soil level = Soil(color, soil.normal + (0.3 + 0.7 * rough) * vec3(tilt.x, 0, tilt.y));

  float steepness = 1.0 - soil.normal.y + 0.15 * broad.r;
  float bare = rough * smoothstep(0.16, 0.3, steepness - 0.25 * growth);
  if (bare == 0.0) return Soil(level.color, normalize(level.normal));
  Soil rock = rockFace(soil, world);
  rock.color *= exp2(0.4 * (fine.a + near.a));
  return Soil(mix(level.color, rock.color, bare), normalize(mix(level.normal, rock.normal, bare)));
}`;
