#include "server/run/run_window.hpp"

#include <cstdlib>

#include "common/os/log.hpp"
#include "common/os/process.hpp"
#include "common/text.hpp"

namespace skittish {

std::string viewer_program() {
    return sibling_program("skittish-view",
                           "To watch in a browser instead, record with --out RUN.herd, then: "
                           "skittish export RUN.herd RUN.html");
}

RunWindow::RunWindow() {
    const char* const display = secure_getenv("DISPLAY");
    if (display == nullptr || *display == '\0') {
        throw std::runtime_error(
            "--view needs a display, and DISPLAY is not set. Record with --out FILE.herd, then: "
            "skittish view FILE.herd --screenshot F.png");
    }
    program_ = viewer_program();
}

void RunWindow::show(const std::string& address, const std::string& key_file, bool restartable) {
    if (!link_) {
        auto [ours, theirs] = WindowLink::open_ends();
        link_.emplace(std::move(ours));
        // Ctrl-C does not reach a group of its own, so the run can stop in good order.
        viewer_.emplace(
            std::vector<std::string>{program_, address, "--key-file", key_file, "--own-run"},
            ChildOptions{.group = ChildOptions::Group::own_group, .in = theirs.number()});
    }
    link_->send(to_window::Begun{restartable});
}

void RunWindow::show_end(const std::string& recording) const {
    if (link_) link_->send(to_window::Ended{recording});
}

bool RunWindow::has_gone() {
    if (ending_ || !viewer_) return ending_.has_value();
    ending_ = viewer_->try_wait();
    if (ending_ && !ending_->succeeded()) log::error("the viewer " + ending_->describe());
    return ending_.has_value();
}

std::optional<Restart> RunWindow::restart_within(double wait_s) const {
    const auto message = link_ ? link_->receive(wait_s) : std::nullopt;
    const auto* const restart = message ? std::get_if<Restart>(&*message) : nullptr;
    return restart != nullptr ? std::optional(*restart) : std::nullopt;
}

std::optional<Restart> RunWindow::wait_for_restart() {
    while (viewer_ && !has_gone() && !interrupted()) {
        if (const auto restart = restart_within(0.05)) return restart;
    }
    return std::nullopt;
}

void RunWindow::refuse_restart(const std::string& reason) const {
    if (link_) link_->send(to_window::Refused{excerpt(reason, 500)});
}

}  // namespace skittish
