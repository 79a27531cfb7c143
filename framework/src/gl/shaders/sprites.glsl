// A sprite is a point, which is the cheapest thing to draw. With QUADS it may be wider than the driver's widest point.

#ifdef VERTEX
layout(location = 0) in vec3 centre;
layout(location = 1) in float radius;
layout(location = 2) in vec4 color;
// Logical pixels, at a depth of 1.
uniform float u_pixels_a_unit;
uniform float u_max_point_size;
out Sprite { flat vec4 color; flat float radius; } sprite;

void main() {
    gl_Position = u_matrix * vec4(centre, 1.0);
    sprite.radius = radius * u_scale * u_pixels_a_unit / gl_Position.w;
    sprite.radius = max(sprite.radius, 0.7);
    sprite.color = vec4(mix(color.rgb, deepened(color.rgb), u_lecture), color.a);
    gl_PointSize = min(2.0 * sprite.radius + 1.0, u_max_point_size);
}
#endif

#ifdef GEOMETRY
layout(points) in;
layout(triangle_strip, max_vertices = 4) out;
in Sprite { flat vec4 color; flat float radius; } point[];
out Sprite { flat vec4 color; flat float radius; } sprite;
out vec2 g_offset;

void main() {
    vec4 centre = gl_in[0].gl_Position;
    if (centre.w <= 0.0) return;
    for (int corner = 0; corner < 4; corner++) {
        g_offset = (2.0 * vec2(corner & 1, corner >> 1) - 1.0) * (point[0].radius + 0.5);
        sprite.color = point[0].color;
        sprite.radius = point[0].radius;
        gl_Position = centre + vec4(vec2(2.0, -2.0) * g_offset / u_viewport * centre.w, 0.0, 0.0);
        EmitVertex();
    }
}
#endif

#ifdef FRAGMENT
in Sprite { flat vec4 color; flat float radius; } sprite;
#ifdef QUADS
in vec2 g_offset;
#endif
out vec4 fragment;

void main() {
    // In pixels, rightward and downward.
#ifdef QUADS
    vec2 offset = g_offset;
#else
    vec2 offset = (gl_PointCoord - 0.5) * (2.0 * sprite.radius + 1.0);
#endif
#ifdef SHADOW
    offset.y /= max(abs(u_forward.y), 0.35);
#endif
    float coverage = clamp(sprite.radius + 0.5 - length(offset), 0.0, 1.0);
#ifdef SHADOW
    fragment = vec4(coverage * sprite.color.a);
#else
    if (coverage < 0.1) discard;
    vec2 on_disc = offset / (sprite.radius + 0.5);
    vec3 normal = u_right * on_disc.x - u_up * on_disc.y - u_forward * sqrt(max(1.0 - dot(on_disc, on_disc), 0.0));
    // Specks are too small for shading to read as anything but dirt.
    vec3 body = sprite.color.rgb;
    fragment = vec4(mix(body, shaded(body, normal), min(sprite.radius / 4.0, 1.0)), coverage * sprite.color.a);
#endif
}
#endif
