#pragma once

#include "lab/traces.hpp"

/// Charts of a whole world's living, over time.
namespace skittish::lab {

Chart chart_populations(Feed& feed, const Trace& trace);
/// Genes have units of their own, so each is measured in the spread that its file gives it.
Chart chart_genes(Feed& feed, const Trace& trace);
Chart chart_gene(Feed& feed, const Trace& trace);

}  // namespace skittish::lab
