use anyhow::{Error, Result, ensure};
use glow::HasContext;

use super::Gl;

const COMMON: &str = include_str!("shaders/common.glsl");

/// A linked shader program. All its stages are in one file, told apart by `#ifdef`.
pub struct Program(glow::Program);

impl Program {
    /// The program has a geometry stage only if `QUADS` is among the `defines`.
    pub fn new(gl: &Gl, source: &str, defines: &[&str]) -> Result<Self> {
        let stages =
            [("VERTEX", glow::VERTEX_SHADER), ("GEOMETRY", glow::GEOMETRY_SHADER), ("FRAGMENT", glow::FRAGMENT_SHADER)];
        // SAFETY: see the module's comment.
        unsafe {
            let program = gl.create_program().map_err(Error::msg)?;
            for (stage, kind) in
                stages.into_iter().filter(|(stage, _)| *stage != "GEOMETRY" || defines.contains(&"QUADS"))
            {
                let defines: String = defines.iter().chain([&stage]).map(|name| format!("#define {name}\n")).collect();
                let shader = gl.create_shader(kind).map_err(Error::msg)?;
                gl.shader_source(shader, &format!("#version 330 core\n{defines}{COMMON}{source}"));
                gl.compile_shader(shader);
                ensure!(
                    gl.get_shader_compile_status(shader),
                    "a shader did not compile: {}",
                    gl.get_shader_info_log(shader)
                );
                gl.attach_shader(program, shader);
                gl.delete_shader(shader);
            }
            gl.link_program(program);
            ensure!(gl.get_program_link_status(program), "a shader did not link: {}", gl.get_program_info_log(program));
            Ok(Self(program))
        }
    }

    /// Uses the program and sets its uniforms, each a float, a vector or a 4×4 matrix according to its length.
    pub fn bind<'a>(&self, gl: &Gl, uniforms: impl IntoIterator<Item = &'a (&'a str, &'a [f32])>) {
        // SAFETY: see the module's comment.
        unsafe {
            gl.use_program(Some(self.0));
            for (name, values) in uniforms {
                let location = gl.get_uniform_location(self.0, name);
                match values.len() {
                    1 => gl.uniform_1_f32_slice(location.as_ref(), values),
                    2 => gl.uniform_2_f32_slice(location.as_ref(), values),
                    3 => gl.uniform_3_f32_slice(location.as_ref(), values),
                    4 => gl.uniform_4_f32_slice(location.as_ref(), values),
                    _ => gl.uniform_matrix_4_f32_slice(location.as_ref(), false, values),
                }
            }
        }
    }
}
