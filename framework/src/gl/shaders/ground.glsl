// The centre of the patch of ground that is drawn, and its radius.
uniform vec4 u_patch;

#ifdef VERTEX
out vec2 v_offset;
out float v_depth;

void main() {
    v_offset = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    gl_Position = u_matrix * vec4(u_patch.xyz + u_patch.w * vec3(v_offset.x, 0.0, v_offset.y), 1.0);
    v_depth = gl_Position.w;
}
#endif

#ifdef FRAGMENT
uniform sampler2D u_shadows;
uniform vec3 u_background;
// A film's own colour for the ground, which has no lines. Where it is transparent, the theme's is used.
uniform vec4 u_floor;
uniform vec2 u_corner;
uniform float u_spacing;
uniform float u_far;
in vec2 v_offset;
in float v_depth;
out vec4 fragment;

void main() {
    vec2 cells = (u_patch.xz + u_patch.w * v_offset) / u_spacing;
    vec2 cells_a_pixel = fwidth(cells) * u_scale;
    vec2 lines = clamp(1.0 - abs(fract(cells + 0.5) - 0.5) / cells_a_pixel, 0.0, 1.0);
    // Lines fade out before they crowd into a shimmer.
    lines *= clamp(1.0 - 4.0 * cells_a_pixel, 0.0, 1.0);

    float shadow = 0.0;
#ifdef SHADOWED
    // Where four texels meet, one lookup gives their mean.
    vec2 texel = u_scale / u_viewport, at = (gl_FragCoord.xy - u_corner) / u_viewport + 0.5 * texel;
#ifdef SOFT
    for (int tap = 0; tap < 4; tap++) {
        vec2 offset = vec2[](vec2(1.5, 0.5), vec2(-0.5, 1.5), vec2(-1.5, -0.5), vec2(0.5, -1.5))[tap];
        shadow += 0.25 * textureLod(u_shadows, at + offset * texel, 0.0).r;
    }
#else
    shadow = textureLod(u_shadows, at, 0.0).r;
#endif
#endif

    vec3 floor_color = mix(vec3(0.2, 0.225, 0.27), vec3(0.89, 0.9, 0.915), u_lecture);
    vec3 line_color = mix(vec3(0.32, 0.355, 0.415), vec3(0.7, 0.72, 0.76), u_lecture);
    if (u_floor.a > 0.0) floor_color = line_color = u_floor.rgb;
    vec3 color = mix(floor_color, line_color, max(lines.x, lines.y)) * (1.0 - mix(0.5, 0.25, u_lecture) * shadow);
    float presence = (1.0 - smoothstep(0.15, 1.0, length(v_offset))) * (1.0 - smoothstep(0.75, 1.0, v_depth / u_far));
    if (presence <= 0.0) discard;
    fragment = vec4(mix(u_background, color, presence), 1.0);
}
#endif
