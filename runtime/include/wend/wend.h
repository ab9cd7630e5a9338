/// wend: exact, fast movement for 2D games. This header includes all the others.
#ifndef WEND_H
#define WEND_H

#include "agent.h"
#include "base.h"
#include "crowd.h"
#include "event.h"
#include "formation.h"
#include "grid.h"
#include "group.h"
#include "march.h"
#include "maths.h"
#include "order.h"
#include "path.h"
#include "query.h"
#include "route.h"
#include "snapshot.h"
#include "steering.h"
#include "terrain.h"
#include "track.h"
#include "world.h"

#endif
