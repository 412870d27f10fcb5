#include "lab/calibration/minimise.hpp"

#include <nlopt.h>

#include <exception>
#include <limits>
#include <memory>
#include <stdexcept>

namespace skittish::lab {
namespace {

struct Descent {
    const Loss* loss;
    nlopt_opt optimiser;
    std::vector<double> best;
    double least = std::numeric_limits<double>::infinity();
    std::uint32_t evaluations = 0;
    std::exception_ptr failure;

    /// An exception must not pass through NLopt, which is C.
    static double evaluate(unsigned size, const double* values, double* /*gradient*/, void* data) {
        Descent& descent = *static_cast<Descent*>(data);
        const std::span point(values, size);
        ++descent.evaluations;
        try {
            const double value = (*descent.loss)(point);
            if (value < descent.least) {
                descent.least = value;
                descent.best.assign(point.begin(), point.end());
            }
            return value;
        } catch (...) {
            descent.failure = std::current_exception();
            nlopt_force_stop(descent.optimiser);
            return descent.least;
        }
    }
};

}  // namespace

// A herd is chaotic, so the loss is rough at small scales. Rowan's Subplex only ranks losses, and
// bears that better than methods that fit a surface to them. It is stopped while its steps are
// still wide, and started again from the best point with smaller ones.
void minimise(const Loss& loss, std::vector<double> start, std::uint32_t evaluations) {
    const std::unique_ptr<nlopt_opt_s, void (*)(nlopt_opt)> owner(
        nlopt_create(NLOPT_LN_SBPLX, static_cast<unsigned>(start.size())), nlopt_destroy);
    if (!owner) throw std::bad_alloc();
    Descent descent{.loss = &loss, .optimiser = owner.get(), .best = start};
    nlopt_set_min_objective(owner.get(), Descent::evaluate, &descent);
    nlopt_set_lower_bounds1(owner.get(), 0);
    nlopt_set_upper_bounds1(owner.get(), 1);

    double step = 0.2;
    while (descent.evaluations < evaluations && step > 0.01) {
        nlopt_set_initial_step1(owner.get(), step);
        nlopt_set_xtol_abs1(owner.get(), step / 6);
        nlopt_set_maxeval(owner.get(), static_cast<int>(evaluations - descent.evaluations));
        start = descent.best;
        double reached = 0;
        const nlopt_result result = nlopt_optimize(owner.get(), start.data(), &reached);
        if (descent.failure) std::rethrow_exception(descent.failure);
        if (result < 0 && result != NLOPT_ROUNDOFF_LIMITED)
            throw std::runtime_error(std::string("the optimiser failed: ") +
                                     nlopt_result_to_string(result));
        step *= 0.7;
    }
}

}  // namespace skittish::lab
