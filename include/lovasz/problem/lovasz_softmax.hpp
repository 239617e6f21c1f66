// The Lovász-softmax loss of Berman, Rannen Triki and Blaschko, as a function of the probabilities u[i,c] that k sites
// give to n classes. For a class c the error at site i is 1 − u[i,c] if c is the site's class, and else u[i,c]. The
// loss is a mean, over classes, of the Lovász extension of the Jaccard loss at those errors.
#pragma once

#include "lovasz/problem/surrogate.hpp"

namespace lovasz::piecewise {

/// The classes of which the mean is taken: all n, or those that the label has at some site.
enum class MeanOver { all, present };

/// Its domain is a simplex for each site. PastLimit above the limits on labels and on the dimension.
Surrogate lovasz_softmax(int k, int n, MeanOver mean);

}  // namespace lovasz::piecewise
