#include "viewer/output/offscreen.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/core.h>

#include <array>
#include <osg/FrameBufferObject>
#include <osg/GLExtensions>

namespace skittish::viewer {
namespace {

void require(bool done, std::string_view step) {
    if (done) return;
    throw std::runtime_error(
        fmt::format("cannot draw without a display: EGL could not {} (error {:#x}). It needs "
                    "Mesa's drivers, which on Debian are libegl-mesa0 and libgl1-mesa-dri",
                    step, eglGetError()));
}

void release(EGLDisplay display) {
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(display);
}

EGLConfig plain_config(EGLDisplay display) {
    // clang-format off
    const std::array<EGLint, 13> wanted{
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
        EGL_BUFFER_SIZE, 24, EGL_DEPTH_SIZE, 24, EGL_STENCIL_SIZE, 8,
        EGL_COLOR_BUFFER_TYPE, EGL_RGB_BUFFER, EGL_NONE};
    // clang-format on
    EGLConfig config = nullptr;
    EGLint found = 0;
    eglChooseConfig(display, wanted.data(), &config, 1, &found);
    return found > 0 ? config : nullptr;
}

/// Makes a framebuffer and has all drawing go there. It returns 0 if the driver cannot. Mesa 25
/// offers multisampled surfaces too, but cannot read their pixels back.
GLuint draw_multisampled(Size size) {
    const osg::GLExtensions& gl = *osg::GLExtensions::Get(0, true);
    GLuint framebuffer = 0;
    gl.glGenFramebuffers(1, &framebuffer);
    gl.glBindFramebuffer(GL_DRAW_FRAMEBUFFER_EXT, framebuffer);
    const auto attach = [&](GLenum format, std::initializer_list<GLenum> attachments) {
        GLuint buffer = 0;
        gl.glGenRenderbuffers(1, &buffer);
        gl.glBindRenderbuffer(GL_RENDERBUFFER_EXT, buffer);
        gl.glRenderbufferStorageMultisample(GL_RENDERBUFFER_EXT, 4, format, size.width,
                                            size.height);
        for (const GLenum attachment : attachments)
            gl.glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER_EXT, attachment, GL_RENDERBUFFER_EXT,
                                         buffer);
    };
    attach(GL_RGB8, {GL_COLOR_ATTACHMENT0_EXT});
    attach(GL_DEPTH24_STENCIL8_EXT, {GL_DEPTH_ATTACHMENT_EXT, GL_STENCIL_ATTACHMENT_EXT});
    if (glGetError() == GL_NO_ERROR &&
        gl.glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER_EXT) == GL_FRAMEBUFFER_COMPLETE_EXT)
        return framebuffer;
    gl.glBindFramebuffer(GL_DRAW_FRAMEBUFFER_EXT, 0);
    return 0;
}

}  // namespace

Offscreen::Offscreen(Size size, bool smooth)
    : size_(size),
      display_(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr), release) {
    EGLDisplay display = display_.get();
    require(display != EGL_NO_DISPLAY && eglInitialize(display, nullptr, nullptr) == EGL_TRUE,
            "start");
    EGLConfig config = plain_config(display);
    require(config != nullptr && eglBindAPI(EGL_OPENGL_API) == EGL_TRUE, "offer OpenGL");

    const std::array<EGLint, 5> extent{EGL_WIDTH, size.width, EGL_HEIGHT, size.height, EGL_NONE};
    EGLSurface surface = eglCreatePbufferSurface(display, config, extent.data());
    require(surface != EGL_NO_SURFACE, "make a surface of that size");
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, nullptr);
    require(
        context != EGL_NO_CONTEXT && eglMakeCurrent(display, surface, surface, context) == EGL_TRUE,
        "make a context");
    if (smooth) multisampled_ = draw_multisampled(size);
}

Picture Offscreen::picture() const {
    if (multisampled_ != 0) {
        const osg::GLExtensions& gl = *osg::GLExtensions::Get(0, true);
        gl.glBindFramebuffer(GL_READ_FRAMEBUFFER_EXT, multisampled_);
        gl.glBindFramebuffer(GL_DRAW_FRAMEBUFFER_EXT, 0);
        glPushAttrib(GL_SCISSOR_BIT);
        glDisable(GL_SCISSOR_TEST);
        gl.glBlitFramebuffer(0, 0, size_.width, size_.height, 0, 0, size_.width, size_.height,
                             GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glPopAttrib();
        gl.glBindFramebuffer(GL_READ_FRAMEBUFFER_EXT, 0);
        gl.glBindFramebuffer(GL_DRAW_FRAMEBUFFER_EXT, multisampled_);
    }
    return read_picture(size_);
}

}  // namespace skittish::viewer
