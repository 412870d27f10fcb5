#include "viewer/output/offscreen.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/core.h>

#include <array>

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

EGLConfig config_with(EGLDisplay display, EGLint samples) {
    // clang-format off
    const std::array<EGLint, 15> wanted{
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
        EGL_BUFFER_SIZE, 24, EGL_DEPTH_SIZE, 24, EGL_STENCIL_SIZE, 8,
        EGL_SAMPLES, samples, EGL_COLOR_BUFFER_TYPE, EGL_RGB_BUFFER, EGL_NONE};
    // clang-format on
    EGLConfig config = nullptr;
    EGLint found = 0;
    eglChooseConfig(display, wanted.data(), &config, 1, &found);
    return found > 0 ? config : nullptr;
}

}  // namespace

Offscreen::Offscreen(Size size, bool smooth)
    : display_(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr), release) {
    EGLDisplay display = display_.get();
    require(display != EGL_NO_DISPLAY && eglInitialize(display, nullptr, nullptr) == EGL_TRUE,
            "start");
    EGLConfig config = smooth ? config_with(display, 4) : nullptr;
    if (!config) config = config_with(display, 0);
    require(config != nullptr && eglBindAPI(EGL_OPENGL_API) == EGL_TRUE, "offer OpenGL");

    const std::array<EGLint, 5> extent{EGL_WIDTH, size.width, EGL_HEIGHT, size.height, EGL_NONE};
    EGLSurface surface = eglCreatePbufferSurface(display, config, extent.data());
    require(surface != EGL_NO_SURFACE, "make a surface of that size");
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, nullptr);
    require(
        context != EGL_NO_CONTEXT && eglMakeCurrent(display, surface, surface, context) == EGL_TRUE,
        "make a context");
}

}  // namespace skittish::viewer
