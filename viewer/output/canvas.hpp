#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "viewer/camera/shot.hpp"

namespace osg {
class Node;
}

namespace skittish::viewer {

/// Rows of red, green and blue bytes, from the top.
struct Picture {
    Size size;
    std::vector<std::uint8_t> bytes;
};

/// Draws scene graphs with the OpenGL context that is current, which must outlive it.
class Canvas {
  public:
    Canvas();
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    Canvas(Canvas&&) = delete;
    Canvas& operator=(Canvas&&) = delete;
    ~Canvas();

    /// `left` is where the shot begins, in pixels. Throws if a shader fails.
    void draw(osg::Node& graph, const Shot& shot, int left);

  private:
    struct State;
    std::unique_ptr<State> state_;
};

// These too concern the current context.

Picture read_picture(Size size);
/// Waits until all that was asked for has been drawn.
void finish_drawing();
/// "llvmpipe (LLVM 15.0.6, 256 bits)"
std::string renderer_name();
/// Smooth edges cost a graphics card nothing, but more than double a frame's time in software.
bool renders_in_software();

}  // namespace skittish::viewer
