// Distributions and points as users write them. For a file of labels, see labels.hpp.
#pragma once

#include <string_view>

#include "lovasz/io/read/snap.hpp"
#include "lovasz/io/read/source.hpp"
#include "lovasz/problem/distribution.hpp"

namespace lovasz {

/// From text such as `++-:1,--+:2`.
Distribution parse_distribution(std::string_view text, const Snapper* names = nullptr);

/// From JSON such as `{"++-": "1/3", "--+": "2/3"}`.
Distribution read_distribution(Source source, const Snapper* names = nullptr);

/// From text such as `0.3,-9/10`, in brackets or not.
Score parse_point(std::string_view text);

}  // namespace lovasz
