uniform mat4 u_matrix;
uniform vec2 u_viewport;
// Physical pixels to a logical one.
uniform float u_scale;
uniform vec3 u_right;
uniform vec3 u_up;
uniform vec3 u_forward;
uniform vec3 u_sun;
// The normal that reflects the sun into the eye.
uniform vec3 u_halfway;
// 1 on the light background of a lecture.
uniform float u_lecture;

// Makes a colour strong enough for a line or a speck on white. A pale one gains saturation, and yellow turns to amber.
vec3 deepened(vec3 color) {
    vec3 lack = 1.0 - color + 0.004;
    float strength = max(lack.r, max(lack.g, lack.b));
    color = 1.0 - lack * max((0.7 - 0.5 * strength) / strength, 1.0);
    color.g *= 1.0 - 0.2 * max(min(color.r, color.g) - color.b, 0.0) * color.g;
    return 0.85 * color;
}

// Scenes choose colours for a dark background. On a light one greys swap ends, and any other becomes `on_light`.
vec4 themed(vec4 color, vec3 on_light) {
    float chroma = max(color.r, max(color.g, color.b)) - min(color.r, min(color.g, color.b));
    return vec4(mix(color.rgb, chroma < 0.02 ? 1.0 - color.rgb : on_light, u_lecture), color.a);
}

// The sun, the sky and a lamp at the eye. Squaring stands in for sRGB's curve.
vec3 shaded(vec3 color, vec3 normal) {
    float sun = max(dot(normal, u_sun), 0.0);
    float lamp = max(dot(normal, -u_forward), 0.0);
    float gloss = max(dot(normal, u_halfway), 0.0);
    gloss *= gloss; gloss *= gloss; gloss *= gloss; gloss *= gloss; gloss *= gloss;
    float light = 0.19 + 0.08 * normal.y + 0.5 * sun + 0.38 * lamp;
    return sqrt(color * color * light + 0.1 * gloss);
}
