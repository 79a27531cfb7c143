#ifdef VERTEX
layout(location = 0) in vec3 centre;
layout(location = 1) in float radius;
layout(location = 2) in vec4 color;
// At a depth of 1.
uniform float u_pixels_a_unit;
flat out vec4 v_color;
flat out float v_radius;

void main() {
    gl_Position = u_matrix * vec4(centre, 1.0);
    v_radius = radius * u_pixels_a_unit / gl_Position.w;
#ifdef SHADOW
    v_radius *= 0.5;
#endif
    v_radius = max(v_radius, 0.7);
    v_color = color;
    gl_PointSize = 2.0 * v_radius + 1.0;
}
#endif

#ifdef FRAGMENT
flat in vec4 v_color;
flat in float v_radius;
out vec4 fragment;

void main() {
    vec2 offset = (gl_PointCoord - 0.5) * (2.0 * v_radius + 1.0);
#ifdef SHADOW
    offset.y /= max(abs(u_forward.y), 0.35);
#endif
    float coverage = clamp(v_radius + 0.5 - length(offset), 0.0, 1.0);
#ifdef SHADOW
    fragment = vec4(coverage * v_color.a);
#else
    if (coverage < 0.1) discard;
    vec2 on_disc = offset / (v_radius + 0.5);
    vec3 normal = u_right * on_disc.x - u_up * on_disc.y - u_forward * sqrt(max(1.0 - dot(on_disc, on_disc), 0.0));
    // Specks are too small for shading to read as anything but dirt.
    vec3 body = v_color.rgb * (1.0 - 0.25 * u_lecture);
    fragment = vec4(mix(body, shaded(body, normal), min(v_radius / 4.0, 1.0)), coverage * v_color.a);
#endif
}
#endif
