// The scene "cross" in DetourCrowd, on a flat mesh. `detour AGENTS TICKS` prints nanoseconds per agent-tick.
#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>

static const float RADIUS = 0.5f, SPEED = 2, HEIGHT = 2;
static const int MOST_AGENTS = 16000; // Its neighbour grid has 16-bit indices, and uses four for an agent.

static void require(bool holds, const char *complaint)
{
    if (holds) return;
    std::fprintf(stderr, "detour: %s\n", complaint);
    std::exit(1);
}

// One square polygon round the origin.
static void build_floor(dtNavMesh &mesh, unsigned short half_side)
{
    const auto side = static_cast<unsigned short>(2 * half_side);
    const unsigned short border = 0xffff, walkable = 1;
    const unsigned short corners[] = {0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0};
    const unsigned short polygon[] = {0, 1, 2, 3, border, border, border, border};
    const unsigned char area = 0;
    dtNavMeshCreateParams floor = {};
    floor.verts = corners;
    floor.vertCount = floor.nvp = 4;
    floor.polys = polygon;
    floor.polyFlags = &walkable;
    floor.polyAreas = &area;
    floor.polyCount = 1;
    floor.bmin[0] = floor.bmin[2] = -static_cast<float>(half_side);
    floor.bmax[0] = floor.bmax[2] = half_side;
    floor.bmax[1] = floor.walkableHeight = HEIGHT;
    floor.walkableRadius = RADIUS;
    floor.walkableClimb = floor.cs = floor.ch = 1;
    unsigned char *tile = nullptr;
    int bytes = 0;
    require(dtCreateNavMeshData(&floor, &tile, &bytes), "cannot build the mesh");
    require(dtStatusSucceed(mesh.init(tile, bytes, DT_TILE_FREE_DATA)), "cannot load the mesh");
}

// What RecastDemo's crowd tool starts with, at this scene's radius and speed.
static dtCrowdAgentParams use_demo_settings(dtCrowd &crowd)
{
    dtObstacleAvoidanceParams sampling = *crowd.getObstacleAvoidanceParams(0);
    sampling.velBias = 0.5f;
    sampling.adaptiveDivs = 7;
    sampling.adaptiveRings = sampling.adaptiveDepth = 3;
    crowd.setObstacleAvoidanceParams(0, &sampling);

    dtCrowdAgentParams agent = {};
    agent.radius = RADIUS;
    agent.height = HEIGHT;
    agent.maxAcceleration = 8;
    agent.maxSpeed = SPEED;
    agent.collisionQueryRange = 12 * RADIUS;
    agent.pathOptimizationRange = 30 * RADIUS;
    agent.updateFlags =
        DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE;
    return agent;
}

int main(int argc, char **argv)
{
    require(argc == 3, "usage: detour AGENTS TICKS");
    const int count = std::atoi(argv[1]), ticks = std::atoi(argv[2]);
    require(count > 0 && count <= MOST_AGENTS && ticks > 0, "AGENTS must be 1 to 16000, and TICKS at least 1");
    const int side = static_cast<int>(std::ceil(std::sqrt(count)));

    dtNavMesh mesh;
    build_floor(mesh, static_cast<unsigned short>(side + 20));
    dtCrowd crowd;
    require(crowd.init(count, RADIUS, &mesh), "cannot make the crowd");
    const dtCrowdAgentParams settings = use_demo_settings(crowd);
    const dtPolyRef floor = mesh.getPolyRefBase(mesh.getTileAt(0, 0, 0));

    std::mt19937 random(1);
    std::uniform_real_distribution<float> jitter(-0.4f, 0.4f);
    for (int i = 0; i < count; i++) {
        const auto x = static_cast<float>(2 * (i % side) - (side - 1));
        const auto z = static_cast<float>(2 * (i / side) - (side - 1));
        const float start[] = {x + jitter(random), 0, z + jitter(random)};
        const float goal[] = {-x + jitter(random), 0, -z + jitter(random)};
        require(crowd.requestMoveTarget(crowd.addAgent(start, &settings), floor, goal), "cannot send an agent");
    }

    const auto start = std::chrono::steady_clock::now();
    for (int tick = 0; tick < ticks; tick++) crowd.update(1.0f / 60, nullptr);
    const std::chrono::duration<double, std::nano> spent = std::chrono::steady_clock::now() - start;

    int under_way = 0;
    for (int i = 0; i < count; i++) under_way += crowd.getAgent(i)->desiredSpeed > 0;
    require(under_way == count, "some agents never set off, so the time means nothing");
    std::printf("%f\n", spent.count() / count / ticks);
}
