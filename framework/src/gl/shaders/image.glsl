#ifdef VERTEX
layout(location = 0) in vec3 position;
out vec2 v_place;

void main() {
    v_place = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = u_matrix * vec4(position, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D u_image;
in vec2 v_place;
out vec4 fragment;

// An image holds data, so the lecture's theme leaves its colours alone.
void main() {
    fragment = texture(u_image, v_place);
}
#endif
