// The function after --function, as a person writes it, turned into a certificate's way of writing one.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace lovasz::checker {

/// Reads a built-in's name or a JSON file of values. `k` is 0 if the user gave none. Throws Invalid and TooLarge.
nlohmann::json expected_function(const std::string& argument, int k);

}  // namespace lovasz::checker
