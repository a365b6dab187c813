// As Bevy's vertex shader, but `world_position` holds the mesh's own coordinates, which stay exact far
// from the world's origin. `in_world` in `lighting.wgsl` puts that right.

#import bevy_pbr::{
    forward_io::{Vertex, VertexOutput},
    mesh_functions,
    view_transformations::position_world_to_clip,
}

@vertex
fn vertex(vertex: Vertex) -> VertexOutput {
    let world_from_local = mesh_functions::get_world_from_local(vertex.instance_index);
    var out: VertexOutput;
    out.instance_index = vertex.instance_index;
    out.world_position = vec4(vertex.position, 1.0);
    out.position = position_world_to_clip((world_from_local * out.world_position).xyz);
    out.world_normal = mesh_functions::mesh_normal_local_to_world(vertex.normal, vertex.instance_index);
#ifdef VERTEX_UVS_A
    out.uv = vertex.uv;
#endif
#ifdef VERTEX_UVS_B
    out.uv_b = vertex.uv_b;
#endif
#ifdef VERTEX_COLORS
    out.color = vertex.color;
#endif
#ifdef VERTEX_TANGENTS
    out.world_tangent = mesh_functions::mesh_tangent_local_to_world(world_from_local, vertex.tangent, vertex.instance_index);
#endif
    return out;
}
