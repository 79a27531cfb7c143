uniform mat4 u_matrix;
uniform vec2 u_viewport;
// Physical pixels to a logical one.
uniform float u_scale;
uniform vec3 u_right;
uniform vec3 u_up;
uniform vec3 u_forward;
uniform vec3 u_sun;
// 1 on the light background of a lecture.
uniform float u_lecture;

// Scenes choose colours for a dark background. On a light one, greys swap ends and the rest deepen.
vec4 themed(vec4 color) {
    float chroma = max(color.r, max(color.g, color.b)) - min(color.r, min(color.g, color.b));
    vec3 on_light = chroma < 0.02 ? 1.0 - color.rgb : color.rgb * 0.85;
    return vec4(mix(color.rgb, on_light, u_lecture), color.a);
}

// The sun, the sky and a lamp at the eye. Squaring stands in for sRGB's curve.
vec3 shaded(vec3 color, vec3 normal) {
    float sun = max(dot(normal, u_sun), 0.0);
    float lamp = max(dot(normal, -u_forward), 0.0);
    float gloss = max(dot(normal, normalize(u_sun - u_forward)), 0.0);
    gloss *= gloss; gloss *= gloss; gloss *= gloss; gloss *= gloss; gloss *= gloss;
    float light = 0.13 + 0.07 * normal.y + 0.62 * sun + 0.3 * lamp;
    return sqrt(color * color * light + 0.1 * gloss);
}
