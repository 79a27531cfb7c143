// Each segment arrives as one point, and becomes a quad that is measured in pixels.

#ifdef VERTEX
layout(location = 0) in vec3 start;
layout(location = 1) in vec3 end;
layout(location = 2) in vec2 widths;
layout(location = 3) in vec2 joined;
layout(location = 4) in vec4 start_color;
layout(location = 5) in vec4 end_color;
out Segment { vec4 start; vec4 end; vec2 radii; vec2 joined; vec4 start_color; vec4 end_color; } segment;

void main() {
    segment.start = u_matrix * vec4(start, 1.0);
    segment.end = u_matrix * vec4(end, 1.0);
    segment.radii = 0.5 * u_scale * (widths + u_lecture * 0.6 * min(widths, 3.0));
    segment.joined = widths.x == widths.y ? joined : vec2(1.0);
    segment.start_color = start_color;
    segment.end_color = end_color;
    if (u_lecture > 0.5) {
        segment.start_color = themed(start_color, deepened(start_color.rgb));
        segment.end_color = themed(end_color, deepened(end_color.rgb));
    }
}
#endif

#ifdef GEOMETRY
layout(points) in;
layout(triangle_strip, max_vertices = 4) out;
in Segment { vec4 start; vec4 end; vec2 radii; vec2 joined; vec4 start_color; vec4 end_color; } segment[];
// Along the segment, across it, its length and its radius, all in pixels.
noperspective out vec4 g_place;
noperspective out vec4 g_color;

void main() {
    vec4 a = segment[0].start, b = segment[0].end;
    float a_inside = a.z + a.w, b_inside = b.z + b.w;
    if (a_inside <= 0.0 && b_inside <= 0.0) return;
    if (a_inside < 0.0) a = mix(a, b, a_inside / (a_inside - b_inside));
    else if (b_inside < 0.0) b = mix(b, a, b_inside / (b_inside - a_inside));

    vec3 to_pixels = vec3(0.5 * u_viewport, 1.0);
    vec3 from = a.xyz / a.w * to_pixels, to = b.xyz / b.w * to_pixels;
    float span = distance(from.xy, to.xy);
    vec2 along = span > 1e-4 ? (to.xy - from.xy) / span : vec2(1.0, 0.0);
    float reach = max(segment[0].radii.x, segment[0].radii.y) + 0.75;
    for (int corner = 0; corner < 4; corner++) {
        bool at_end = corner >= 2;
        float beyond = at_end ? reach * (1.0 - segment[0].joined.y) : -reach * (1.0 - segment[0].joined.x);
        float across = (corner & 1) == 0 ? -reach : reach;
        vec3 point = at_end ? to : from;
        g_place = vec4((at_end ? span : 0.0) + beyond, across, span, at_end ? segment[0].radii.y : segment[0].radii.x);
        g_color = at_end ? segment[0].end_color : segment[0].start_color;
        // A little nearer than it is, so that a line on a surface shows.
        float depth = point.z - 0.002 * (1.0 - point.z);
        gl_Position = vec4((point.xy + along * beyond + vec2(-along.y, along.x) * across) / to_pixels.xy, depth, 1.0);
        EmitVertex();
    }
}
#endif

#ifdef FRAGMENT
noperspective in vec4 g_place;
noperspective in vec4 g_color;
out vec4 fragment;

void main() {
    float gap = length(vec2(g_place.x - clamp(g_place.x, 0.0, g_place.z), g_place.y));
    float opacity = g_color.a * clamp(g_place.w + 0.5 - gap, 0.0, 1.0);
#ifdef SHADOW
    fragment = vec4(0.45 * opacity);
#else
    fragment = vec4(g_color.rgb, opacity);
#endif
}
#endif
