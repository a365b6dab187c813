// A pair of shaders whose uniforms are set by name.

/** @typedef {Record<string, any>} Uniforms Numbers, arrays of them, and textures. */

const HEADER = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DArray;
precision highp sampler2DShadow;
`;

export class Program {
  #gl;
  #sources;
  /** @type {WebGLProgram | undefined} */
  #linked;
  /** @type {Map<string, (value: any) => void>} */
  #setters = new Map();

  /**
   * It is compiled when it is first used.
   * @param {WebGL2RenderingContext} gl
   * @param {string} vertex
   * @param {string} fragment
   */
  constructor(gl, vertex, fragment) {
    this.#gl = gl;
    this.#sources = { vertex, fragment };
  }

  /** @param {Uniforms} uniforms */
  use(uniforms) {
    this.#linked ??= this.#link();
    this.#gl.useProgram(this.#linked);
    this.set(uniforms);
  }

  /** @param {Uniforms} uniforms Those that the shaders do not read are passed over. */
  set(uniforms) {
    for (const name in uniforms) this.#setters.get(name)?.(uniforms[name]);
  }

  #link() {
    const gl = this.#gl;
    const program = gl.createProgram();
    const shaders = [
      compile(gl, gl.VERTEX_SHADER, this.#sources.vertex),
      compile(gl, gl.FRAGMENT_SHADER, this.#sources.fragment),
    ];
    for (const shader of shaders) gl.attachShader(program, shader);
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
      const logs = shaders.map((shader) => gl.getShaderInfoLog(shader));
      throw new Error([...logs, gl.getProgramInfoLog(program)].join("\n"));
    }
    gl.useProgram(program);
    const units = { used: 0 };
    for (let index = 0; index < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); index++) {
      const { name, type } = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(program, index));
      const location = gl.getUniformLocation(program, name);
      this.#setters.set(name.replace("[0]", ""), setter(gl, location, type, units));
    }
    return program;
  }
}

/** @type {(gl: WebGL2RenderingContext, kind: number, source: string) => WebGLShader} */
function compile(gl, kind, source) {
  const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
  gl.shaderSource(shader, HEADER + source);
  gl.compileShader(shader);
  return shader;
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {WebGLUniformLocation | null} location
 * @param {number} type
 * @param {{ used: number }} units Each sampler takes the next texture unit.
 * @returns {(value: any) => void}
 */
function setter(gl, location, type, units) {
  switch (type) {
    case gl.BOOL:
    case gl.INT:
      return (value) => gl.uniform1i(location, value);
    case gl.FLOAT:
      return (value) => gl.uniform1f(location, value);
    case gl.FLOAT_VEC2:
      return (value) => gl.uniform2fv(location, value);
    case gl.FLOAT_VEC3:
      return (value) => gl.uniform3fv(location, value);
    case gl.FLOAT_VEC4:
      return (value) => gl.uniform4fv(location, value);
    case gl.FLOAT_MAT4:
      return (value) => gl.uniformMatrix4fv(location, false, value);
  }
  const unit = units.used++;
  const target = type === gl.SAMPLER_2D_ARRAY ? gl.TEXTURE_2D_ARRAY : gl.TEXTURE_2D;
  gl.uniform1i(location, unit);
  return (texture) => {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(target, texture ?? null);
  };
}
