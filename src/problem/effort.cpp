// The count does not depend on the threads, since the searches fix their batches beforehand.
#include "effort.hpp"

#include "lovasz/base/errors.hpp"
#include "lovasz/base/limits.hpp"

namespace lovasz::general {
namespace {

/// A program's fixed cost, as measured, in candidates.
constexpr std::size_t setting_up = 5'000;

}  // namespace

Effort::Effort(std::size_t candidates)
    : allowed_(limit::programs * setting_up / (setting_up + candidates)), next_forecast_(1 + allowed_ / 32) {}

void Effort::spend() {
  if (++spent_ > allowed_) refuse();
}

void Effort::forecast(std::size_t done, std::size_t left) {
  if (left > most_left(done)) refuse();
  next_forecast_ = 2 * spent_;
}

void Effort::refuse() const {
  throw PastLimit("this needs more linear programs than the limit of {} for a problem of its size; try a smaller one",
                  allowed_);
}

}  // namespace lovasz::general
