// The regret constants of a sweep against one of its settings, as SVG.
#pragma once

#include "lovasz/io/text/trends.hpp"
#include "lovasz/io/write/document.hpp"

namespace lovasz {

/// It draws the trends that have the first one's variable. There is at least one.
Document plot_constants(const std::vector<Trend>& trends);

}  // namespace lovasz
