// A software renderer works out both sides of a branch, so each kind of surface has its own program.

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
#ifdef INSTANCED
layout(location = 3) in mat4x3 model;
layout(location = 7) in vec4 color;
#else
layout(location = 2) in vec4 color;
#endif
out vec3 v_position;
out vec3 v_normal;
out vec4 v_color;

void main() {
#ifdef INSTANCED
    v_position = model * vec4(position, 1.0);
    // The cofactor matrix carries normals through any stretch.
    v_normal = mat3(cross(model[1], model[2]), cross(model[2], model[0]), cross(model[0], model[1])) * normal;
    v_normal = normalize(v_normal) * sign(determinant(mat3(model)));
#else
    v_position = position;
    v_normal = normal;
#endif
#ifdef UNLIT
    v_color = themed(color, 0.95 * color.rgb);
#else
    v_color = color;
#endif
    gl_Position = u_matrix * vec4(v_position, 1.0);
}
#endif

#ifdef FRAGMENT
in vec3 v_position;
in vec3 v_normal;
in vec4 v_color;
out vec4 fragment;

void main() {
#if defined(SHADOW)
    fragment = vec4(v_color.a);
#elif defined(UNLIT)
    fragment = v_color;
#else
    vec3 normal = normalize(v_normal);
#ifndef INSTANCED
    normal *= gl_FrontFacing ? 1.0 : -1.0;
#endif
#ifdef FACETED
    // A facet's normal always faces the eye, so it also lights the back of a sheet correctly.
    vec3 facet = normalize(cross(dFdx(v_position), dFdy(v_position)));
    normal = dot(v_normal, v_normal) < 1e-8 ? facet : normal;
#endif
    fragment = vec4(shaded(v_color.rgb, normal), v_color.a);
#endif
}
#endif
