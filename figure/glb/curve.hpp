#pragma once

#include <glm/common.hpp>
#include <glm/vec4.hpp>

#include <vector>

namespace skittish::figure::glb {

/// The keys of one animated property. It takes a sample at a time, and keeps only those that a
/// straight line between the others would miss by more than a tolerance.
class Curve {
  public:
    struct Key {
        float time_s = 0;
        glm::vec4 value{};
    };

    explicit Curve(float tolerance) : tolerance_(tolerance) {}

    /// The last key is always the last sample.
    [[nodiscard]] const std::vector<Key>& keys() const { return keys_; }
    [[nodiscard]] bool constant() const {
        return keys_.size() < 3 && keys_.front().value == keys_.back().value;
    }

    void add(float time_s, glm::vec4 value) {
        // The line from the last key but one may run on to this sample if its gradient is within a
        // window, which every sample passed over has narrowed: the swinging door method.
        bool runs_on = false;
        if (keys_.size() > 1) {
            const glm::vec4 wanted = gradient(keys_[keys_.size() - 2], {time_s, value});
            runs_on = glm::clamp(wanted, least_, most_) == wanted;
        }
        if (runs_on) keys_.pop_back();
        if (!keys_.empty()) {
            const glm::vec4 low = gradient(keys_.back(), {time_s, value - tolerance_});
            const glm::vec4 high = gradient(keys_.back(), {time_s, value + tolerance_});
            least_ = runs_on ? glm::max(least_, low) : low;
            most_ = runs_on ? glm::min(most_, high) : high;
        }
        keys_.push_back({time_s, value});
    }

  private:
    static glm::vec4 gradient(const Key& from, const Key& to) {
        return (to.value - from.value) / (to.time_s - from.time_s);
    }

    float tolerance_;
    std::vector<Key> keys_;
    glm::vec4 least_{};
    glm::vec4 most_{};
};

}  // namespace skittish::figure::glb
