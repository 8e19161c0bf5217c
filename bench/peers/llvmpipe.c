// Reads a job from llvmpipe.ts, as blocks that each start with their size. Each byte after that is a frame to draw,
// and is echoed once the frame is done. At the end of the input it writes the last picture, top row first.
#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>
#include <err.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { GLint width, height, is3D, textureWidth, textureHeight, smooth, mipmapped; } Settings;
typedef struct { GLfloat position[3], normal[3], uv[2]; } Vertex;
typedef struct { GLuint start, count; } Span;
typedef struct { Span opaque, blended; } Frame;
typedef struct { GLuint size; void *data; } Block;

static Block readBlock(void) {
  Block block;
  if (!fread(&block.size, sizeof block.size, 1, stdin) || !fread(block.data = malloc(block.size), block.size, 1, stdin))
    errx(1, "the job ends early");
  return block;
}

// OSMesa copies its own buffer out after every frame, so frames go to a framebuffer object, which it leaves alone.
static void openFramebuffer(const Settings *settings) {
  static GLuint unusedPixel;
  OSMesaContext context = OSMesaCreateContextExt(OSMESA_RGBA, 0, 0, 0, NULL);
  if (!context || !OSMesaMakeCurrent(context, &unusedPixel, GL_UNSIGNED_BYTE, 1, 1)) errx(1, "no OpenGL context");
  const char *driver = (const char *)glGetString(GL_RENDERER);
  if (!strstr(driver, "llvmpipe")) errx(1, "OSMesa draws with %s", driver);
  const GLenum formats[] = {GL_RGBA8, GL_DEPTH_COMPONENT32F}, slots[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
  glBindFramebuffer(GL_FRAMEBUFFER, 1);
  for (int i = 0; i < (settings->is3D ? 2 : 1); i++) {
    glBindRenderbuffer(GL_RENDERBUFFER, i + 1);
    glRenderbufferStorage(GL_RENDERBUFFER, formats[i], settings->width, settings->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, slots[i], GL_RENDERBUFFER, i + 1);
  }
  glViewport(0, 0, settings->width, settings->height);
  if (settings->is3D) glEnable(GL_DEPTH_TEST), glEnable(GL_CULL_FACE);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static GLuint readProgram(void) {
  GLuint program = glCreateProgram();
  for (int i = 0; i < 2; i++) {
    const GLchar *source = readBlock().data;
    GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }
  glLinkProgram(program);
  glUseProgram(program);
  return program;
}

static void readTexture(const Settings *settings) {
  GLint filter = settings->smooth ? GL_LINEAR : GL_NEAREST;
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, settings->mipmapped ? GL_LINEAR_MIPMAP_LINEAR : filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, settings->textureWidth, settings->textureHeight, 0, GL_RGBA,
               GL_UNSIGNED_BYTE, readBlock().data);
  if (settings->mipmapped) glGenerateMipmap(GL_TEXTURE_2D);
}

static void readGeometry(void) {
  for (int i = 0; i < 2; i++) {
    GLenum target = i ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER;
    Block block = readBlock();
    glBindBuffer(target, i + 1);
    glBufferData(target, block.size, block.data, GL_STATIC_DRAW);
  }
  glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), (void *)offsetof(Vertex, position));
  glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), (void *)offsetof(Vertex, normal));
  glVertexAttribPointer(2, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), (void *)offsetof(Vertex, uv));
  for (int i = 0; i < 3; i++) glEnableVertexAttribArray(i);
}

static void drawSpan(Span span) {
  glDrawElements(GL_TRIANGLES, span.count, GL_UNSIGNED_INT, (void *)(span.start * sizeof(GLuint)));
}

int main(void) {
  const Settings *settings = readBlock().data;
  const GLfloat *background = readBlock().data;
  openFramebuffer(settings);
  glClearColor(background[0], background[1], background[2], background[3]);
  GLint toClip = glGetUniformLocation(readProgram(), "toClip");
  readTexture(settings);
  readGeometry();
  const GLfloat *matrices = readBlock().data;
  const Frame *frames = readBlock().data;

  for (int frame; (frame = getchar()) != EOF;) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUniformMatrix4fv(toClip, 1, GL_FALSE, matrices + 16 * frame);
    glDisable(GL_BLEND);
    drawSpan(frames[frame].opaque);
    glEnable(GL_BLEND);
    drawSpan(frames[frame].blended);
    glFinish();
    GLenum error = glGetError();
    if (error) errx(1, "OpenGL error %#x", error);
    putchar(frame);
    fflush(stdout);
  }

  GLuint row[settings->width];
  for (int y = settings->height - 1; y >= 0; y--) {
    glReadPixels(0, y, settings->width, 1, GL_RGBA, GL_UNSIGNED_BYTE, row);
    fwrite(row, sizeof row, 1, stdout);
  }
}
