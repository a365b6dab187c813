// Puts each copy in a model's mesh at an instance. The mesh's tag is the index of the first.

#import bevy_pbr::{mesh_functions, view_transformations::position_world_to_clip}
#import bevy_orogen::instance::{instance_at, remoteness, slot_of, thinning}

#ifdef PREPASS_PIPELINE
#import bevy_pbr::prepass_io::{Vertex, VertexOutput}
#else
#import bevy_pbr::forward_io::{Vertex, VertexOutput}
#endif

@vertex
fn vertex(vertex: Vertex) -> VertexOutput {
    let world_from_local = mesh_functions::get_world_from_local(vertex.instance_index);
    let slot = slot_of(mesh_functions::get_tag(vertex.instance_index) + u32(vertex.uv_b.x));
    let instance = instance_at(slot);
    var scale = instance.scale;
    var fade = 0.0;
    if thinning.range > 0.0 {
        fade = min(remoteness(instance, world_from_local), 1.0);
        scale *= saturate(4.0 * (1.0 - fade * (1.0 + 3.0 * instance.rank)));
    }

    var out: VertexOutput;
    out.instance_index = vertex.instance_index;
    out.uv_b = vec2<f32>(slot);
    let position = instance.position + scale * rotated(instance.rotation, vertex.position);
    out.world_position = world_from_local * vec4(position, 1.0);
    out.position = position_world_to_clip(out.world_position.xyz);
#ifdef VERTEX_UVS_A
    out.uv = vertex.uv;
#endif
#ifdef VERTEX_COLORS
    out.color = vertex.color;
#endif
#ifdef VERTEX_NORMALS
    let normal = mix(rotated(instance.rotation, vertex.normal), instance.ground_normal, thinning.ground_color * fade);
    out.world_normal = mesh_functions::mesh_normal_local_to_world(normal, vertex.instance_index);
#endif
#ifdef VERTEX_TANGENTS
    let tangent = vec4(rotated(instance.rotation, vertex.tangent.xyz), vertex.tangent.w);
    out.world_tangent = mesh_functions::mesh_tangent_local_to_world(world_from_local, tangent, vertex.instance_index);
#endif
#ifdef MOTION_VECTOR_PREPASS
    // An entity draws other instances from time to time, so its last transform says nothing of these.
    out.previous_world_position = out.world_position;
#endif
#ifdef UNCLIPPED_DEPTH_ORTHO_EMULATION
    out.unclipped_depth = out.position.z;
    out.position.z = min(out.position.z, 1.0);
#endif
    return out;
}

fn rotated(quaternion: vec4<f32>, vector: vec3<f32>) -> vec3<f32> {
    return vector + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, vector) + quaternion.w * vector);
}
