#include "viewer/output/window.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <osgViewer/GraphicsWindow>

#include "common/text.hpp"
#include "viewer/output/canvas.hpp"

namespace skittish::viewer {
namespace {

using Event = osgGA::GUIEventAdapter;

constexpr auto advice = "Without a display, use --screenshot F.png or --video F.mp4";

std::string display_name() {
    const char* const name = secure_getenv("DISPLAY");
    return name ? name : "";
}

osg::ref_ptr<osg::GraphicsContext> open_context(Size size, unsigned samples, bool hidden) {
    const osg::ref_ptr traits = new osg::GraphicsContext::Traits;
    // It takes any name that it cannot read for :0, which is someone else's.
    const std::string name = display_name();
    const std::size_t colon = name.rfind(':');
    if (colon == std::string::npos ||
        !parse_count(name.substr(colon + 1, name.find('.', colon) - colon - 1)))
        return nullptr;
    traits->readDISPLAY();
    traits->setUndefinedScreenDetailsToDefaultScreen();
    traits->windowName = "Skittish";
    traits->width = size.width;
    traits->height = size.height;
    traits->pbuffer = hidden;
    traits->windowDecoration = !hidden;
    traits->doubleBuffer = !hidden;
    traits->stencil = 8;
    traits->sampleBuffers = samples > 0 ? 1 : 0;
    traits->samples = samples;
    // It reports each failed attempt at length, and the caller has a plainer message.
    const osg::NotifySeverity level = osg::getNotifyLevel();
    osg::setNotifyLevel(osg::FATAL);
    const osg::ref_ptr context = osg::GraphicsContext::createGraphicsContext(traits);
    const bool works = context.valid() && context->realize() && context->makeCurrent();
    osg::setNotifyLevel(level);
    return works ? context : nullptr;
}

/// Only a context can say what draws it, and a window's samples are fixed before it has one.
bool has_graphics_card() {
    const auto probe = open_context({1, 1}, 0, true);
    if (!probe) return false;
    const bool software = renders_in_software();
    probe->releaseContext();
    probe->close();
    return !software;
}

int button_of(const Event& event) {
    if (event.getButton() == Event::LEFT_MOUSE_BUTTON) return 0;
    return event.getButton() == Event::RIGHT_MOUSE_BUTTON ? 1 : 2;
}

std::optional<Gesture> gesture_of(const Event& event) {
    const Vec2 pointer{event.getX(), event.getY()};
    switch (event.getEventType()) {
        case Event::MOVE:
        case Event::DRAG: return Gesture{Gesture::Kind::move, pointer};
        case Event::PUSH:
        case Event::DOUBLECLICK: return Gesture{Gesture::Kind::press, pointer, button_of(event)};
        case Event::RELEASE: return Gesture{Gesture::Kind::release, pointer, button_of(event)};
        case Event::SCROLL:
            return Gesture{Gesture::Kind::scroll, pointer,
                           event.getScrollingMotion() == Event::SCROLL_UP ? 1 : -1};
        case Event::KEYDOWN:
            return Gesture{Gesture::Kind::key_down, pointer, key_of(event.getUnmodifiedKey())};
        case Event::KEYUP:
            return Gesture{Gesture::Kind::key_up, pointer, key_of(event.getUnmodifiedKey())};
        default: return std::nullopt;
    }
}

}  // namespace

void require_display() {
    if (display_name().empty())
        throw std::runtime_error(
            fmt::format("cannot open a window: DISPLAY is not set. {}", advice));
}

struct Window::State {
    osg::ref_ptr<osgViewer::GraphicsWindow> window;
};

Window::Window(Size size) : state_(std::make_unique<State>()) {
    require_display();
    auto context = has_graphics_card() ? open_context(size, 4, false) : nullptr;
    if (!context) context = open_context(size, 0, false);
    state_->window = dynamic_cast<osgViewer::GraphicsWindow*>(context.get());
    if (!state_->window) {
        throw std::runtime_error(fmt::format("cannot open an OpenGL window on display {}. {}",
                                             excerpt(display_name()), advice));
    }
}

Window::~Window() { state_->window->close(); }

std::vector<Gesture> Window::poll() {
    state_->window->checkEvents();
    osgGA::EventQueue::Events events;
    state_->window->getEventQueue()->takeEvents(events);
    std::vector<Gesture> gestures;
    for (const auto& any : events) {
        const Event* const event = any->asGUIEventAdapter();
        if (!event) continue;
        closed_ = closed_ || event->getEventType() == Event::CLOSE_WINDOW;
        if (const auto gesture = gesture_of(*event)) gestures.push_back(*gesture);
    }
    return gestures;
}

Size Window::size() const {
    const auto& traits = *state_->window->getTraits();
    return {std::max(traits.width, 2), std::max(traits.height, 2)};
}

void Window::set_title(const std::string& title) {
    if (title != state_->window->getWindowName()) state_->window->setWindowName(title);
}

void Window::present() { state_->window->swapBuffers(); }

}  // namespace skittish::viewer
