// How a formation lies on the stretch of a trail that it covers: which way it faces, and how much room it has.
#pragma once

#include "group/trail.h"

/// A cut across the trail.
typedef struct wd_cut {
    vec left;         ///< Of length 1. It turns by degrees where the trail has a corner.
    double low, high; ///< The room along that. It narrows and widens by degrees too.
    double openness;  ///< 1 where the whole formation could turn on the spot, and by degrees down to 0.
    double angle, angles_before;
} wd_cut;

enum { WD_MOST_CUTS = 256 };

typedef struct wd_frontage {
    const wd_trail *trail;
    const wd_cells *cells; ///< NULL without a grid.
    double radius, spacing;
    double reach;      ///< From the formation's middle to its furthest member.
    double low, high;  ///< The formation's outermost files.
    double from, to;   ///< The stretch that it covers,
    double start, end; ///< and the one on which it can stand.

    double first, step;
    size_t count;
    wd_cut cuts[WD_MOST_CUTS];
} wd_frontage;

/// Where the member with some offset is at some distance along the trail.
typedef struct wd_file_place {
    vec point, way;
    double across;
    uint32_t hops;
    bool is_squeezed; ///< The formation is narrower there than it wants to be.
} wd_file_place;

/// Makes the cuts, once the fields before them are set.
void wd_survey_frontage(wd_frontage *frontage);
wd_file_place wd_place_at(const wd_frontage *frontage, double distance, vec offset);
/// How far a disc can go from a point in a direction, up to `most`.
double wd_room_towards(const wd_cells *cells, vec point, vec way, double most, double radius);
