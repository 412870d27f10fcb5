#include "viewer/output/canvas.hpp"

#include <fmt/core.h>

#include <osg/Notify>
#include <osgUtil/SceneView>

#include "common/os/log.hpp"
#include "common/text.hpp"

namespace skittish::viewer {
namespace {

/// OpenSceneGraph reports a failed shader only to its log, and then draws on without it.
class ShaderWatch : public osg::NotifyHandler {
  public:
    void notify(osg::NotifySeverity severity, const char* message) override {
        const std::string_view text = message;
        if (!failure.empty() || text.find("\" FAILED") != std::string_view::npos)
            failure += text;
        else if (severity <= osg::WARN && !trimmed(text).empty())
            log::warn(fmt::format("warning: OpenSceneGraph: {}", trimmed(text)));
    }

    std::string failure;
};

std::string gl_string(GLenum name) {
    const GLubyte* const text = glGetString(name);
    return text ? reinterpret_cast<const char*>(text) : "unknown";
}

}  // namespace

struct Canvas::State {
    osg::ref_ptr<ShaderWatch> watch = new ShaderWatch;
    osg::ref_ptr<osgUtil::SceneView> view = new osgUtil::SceneView;
    osg::ref_ptr<osg::FrameStamp> stamp = new osg::FrameStamp;
};

Canvas::Canvas() : state_(std::make_unique<State>()) {
    osg::setNotifyLevel(std::max(osg::getNotifyLevel(), osg::WARN));
    osg::setNotifyHandler(state_->watch);
    osgUtil::SceneView& view = *state_->view;
    view.setDefaults(osgUtil::SceneView::NO_SCENEVIEW_LIGHT);
    view.setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
    view.setCullingMode(osg::CullSettings::VIEW_FRUSTUM_SIDES_CULLING);
    view.setFrameStamp(state_->stamp);
}

Canvas::~Canvas() = default;

void Canvas::draw(osg::Node& graph, const Shot& shot, int left) {
    osgUtil::SceneView& view = *state_->view;
    state_->stamp->setFrameNumber(state_->stamp->getFrameNumber() + 1);
    if (view.getSceneData() != &graph) view.setSceneData(&graph);
    view.setViewport(left, 0, shot.size.width, shot.size.height);
    view.setViewMatrix(shot.view());
    view.setProjectionMatrix(shot.projection());
    view.update();
    view.cull();
    view.draw();
    if (!state_->watch->failure.empty()) {
        throw std::runtime_error(fmt::format(
            "a shader failed. The viewer needs OpenGL 3.3 with the compatibility profile, and this "
            "is {} with GLSL {}:\n{}",
            renderer_name(), gl_string(GL_SHADING_LANGUAGE_VERSION),
            trimmed(std::string_view(state_->watch->failure).substr(0, 600))));
    }
}

Picture read_picture(Size size) {
    const std::ptrdiff_t row_bytes = std::ptrdiff_t{3} * size.width;
    Picture picture{size,
                    std::vector<std::uint8_t>(static_cast<std::size_t>(row_bytes * size.height))};
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, size.width, size.height, GL_RGB, GL_UNSIGNED_BYTE, picture.bytes.data());
    if (const GLenum error = glGetError(); error != GL_NO_ERROR)
        throw std::runtime_error(fmt::format("cannot draw the picture: OpenGL error {:#x}", error));
    const auto row = [&](int number) { return picture.bytes.begin() + number * row_bytes; };
    for (int top = 0; top < size.height / 2; ++top)
        std::swap_ranges(row(top), row(top + 1), row(size.height - 1 - top));
    return picture;
}

void finish_drawing() { glFinish(); }

std::string renderer_name() { return gl_string(GL_RENDERER); }

bool renders_in_software() {
    const std::string name = renderer_name();
    return name.starts_with("llvmpipe") || name.starts_with("softpipe");
}

}  // namespace skittish::viewer
