#pragma once

#include <algorithm>
#include <map>
#include <string>

namespace skittish::study {

/// Allows a burst of a fixed size, and a fixed rate after that.
class TokenBucket {
  public:
    TokenBucket(double burst, double per_s) : burst_(burst), per_s_(per_s), left_(burst) {}

    bool take(double amount, double now_s) {
        const double left = left_at(now_s);
        if (left < amount) return false;
        left_ = left - amount;
        taken_s_ = now_s;
        return true;
    }

    [[nodiscard]] bool full(double now_s) const { return left_at(now_s) >= burst_; }

  private:
    [[nodiscard]] double left_at(double now_s) const {
        return std::min(burst_, left_ + (now_s - taken_s_) * per_s_);
    }

    double burst_;
    double per_s_;
    double left_;
    double taken_s_ = 0;
};

/// A token bucket for each address. Addresses are kept only in memory, and only up to a limit.
class Throttle {
  public:
    static constexpr std::size_t most_addresses = 10'000;

    explicit Throttle(TokenBucket each) : each_(each) {}

    bool admit(const std::string& address, double now_s) {
        if (now_s >= next_sweep_s_) {
            std::erase_if(recent_, [=](const auto& entry) { return entry.second.full(now_s); });
            next_sweep_s_ = now_s + 1;
        }
        if (recent_.size() >= most_addresses && !recent_.contains(address)) return false;
        return recent_.try_emplace(address, each_).first->second.take(1, now_s);
    }

  private:
    TokenBucket each_;
    std::map<std::string, TokenBucket> recent_;
    double next_sweep_s_ = 0;
};

}  // namespace skittish::study
