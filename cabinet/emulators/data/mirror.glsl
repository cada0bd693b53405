// Exchanges left and right, for `display.mirror`. RetroArch has no setting for it.

#if defined(VERTEX)

attribute vec4 VertexCoord;
attribute vec4 TexCoord;
uniform mat4 MVPMatrix;
varying vec2 position;

void main() {
    gl_Position = MVPMatrix * vec4(1.0 - VertexCoord.x, VertexCoord.yzw);
    position = TexCoord.xy;
}

#elif defined(FRAGMENT)

#ifdef GL_ES
precision mediump float;
#endif
uniform sampler2D Texture;
varying vec2 position;

void main() {
    gl_FragColor = texture2D(Texture, position);
}

#endif
