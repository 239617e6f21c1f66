// How many linear programs one problem may take. A single obligation can need one for each rival in each case, so only
// a count of the programs themselves bounds the time of a search, and the memory of its proof.
#pragma once

#include <atomic>
#include <cstddef>

namespace lovasz::general {

class Effort {
 public:
  /// A program costs more the more candidates it has to price.
  explicit Effort(std::size_t candidates);

  /// Counts one program. PastLimit if it is one too many. Threads may call this at once.
  void spend();
  /// Whether enough has been spent to tell what an obligation costs, and twice as much as at the last forecast.
  bool is_time_to_forecast() const { return spent_ >= next_forecast_; }
  /// PastLimit if, at the rate so far, the obligations that are left are far out of reach. So a hopeless search ends
  /// early.
  void forecast(std::size_t done, std::size_t left);
  /// With more obligations left than this, the forecast fails.
  std::size_t most_left(std::size_t done) const { return 2 * allowed_ * done / spent_; }

 private:
  [[noreturn]] void refuse() const;

  std::size_t allowed_;
  std::size_t next_forecast_;
  std::atomic<std::size_t> spent_ = 0;
};

}  // namespace lovasz::general
