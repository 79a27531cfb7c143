#ifdef VERTEX
// In pixels from the top left.
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 place;
layout(location = 2) in vec4 color;
uniform vec2 u_atlas_size;
noperspective out vec2 v_place;
noperspective out vec4 v_color;

void main() {
    v_place = place * u_atlas_size;
    v_color = color;
    gl_Position = vec4(vec2(2.0, -2.0) * position / u_viewport + vec2(-1.0, 1.0), 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D u_atlas;
noperspective in vec2 v_place;
noperspective in vec4 v_color;
out vec4 fragment;

void main() {
    fragment = vec4(v_color.rgb, v_color.a * texelFetch(u_atlas, ivec2(v_place), 0).r);
}
#endif
