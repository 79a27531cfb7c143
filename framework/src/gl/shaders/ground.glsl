// The centre of the patch of ground that is drawn, and its radius.
uniform vec4 u_patch;

#ifdef VERTEX
uniform float u_spacing;
uniform float u_far;
out vec2 v_offset;
out vec2 v_cells;
// This runs from 0 to 1 over the last quarter of the way to the far plane.
out float v_distance;

void main() {
    v_offset = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec3 position = u_patch.xyz + u_patch.w * vec3(v_offset.x, 0.0, v_offset.y);
    gl_Position = u_matrix * vec4(position, 1.0);
    v_cells = position.xz / u_spacing;
    v_distance = 4.0 * gl_Position.w / u_far - 3.0;
}
#endif

// Whatever is the same for all pixels is worked out beforehand, since a software renderer would repeat it for each.
#ifdef FRAGMENT
uniform sampler2D u_shadows;
// What to multiply a pixel's place by, and then add, to find it in `u_shadows`.
uniform vec4 u_to_shadows;
// The share of the light that a shadow takes.
uniform float u_darkness;
uniform vec3 u_background;
uniform vec3 u_floor;
uniform vec3 u_lines;
in vec2 v_offset;
in vec2 v_cells;
in float v_distance;
out vec4 fragment;

void main() {
    vec2 cells_a_pixel = fwidth(v_cells) * u_scale;
    vec2 lines = max(1.0 - abs(v_cells - roundEven(v_cells)) / cells_a_pixel, 0.0);
    // Lines fade out before they crowd into a shimmer.
    lines *= max(1.0 - 4.0 * cells_a_pixel, 0.0);
    vec3 color = mix(u_floor, u_lines, max(lines.x, lines.y));

#ifdef SHADOWED
    vec2 at = gl_FragCoord.xy * u_to_shadows.xy + u_to_shadows.zw;
#ifdef SOFT
    float shadow = 0.0;
    for (int tap = 0; tap < 4; tap++) {
        vec2 offset = vec2[](vec2(1.5, 0.5), vec2(-0.5, 1.5), vec2(-1.5, -0.5), vec2(0.5, -1.5))[tap];
        shadow += 0.25 * textureLod(u_shadows, at + offset * u_scale / u_viewport, 0.0).r;
    }
#else
    float shadow = textureLod(u_shadows, at, 0.0).r;
#endif
    color *= 1.0 - u_darkness * shadow;
#endif

    float presence = (1.0 - smoothstep(0.15, 1.0, length(v_offset))) * (1.0 - smoothstep(0.0, 1.0, v_distance));
    if (presence <= 0.0) discard;
    fragment = vec4(mix(u_background, color, presence), 1.0);
}
#endif
