/* A small ray tracer for rounded boxes on a floor: dice, walls, tokens and fingers.
   scenes.py builds and calls it. In C because training needs some 300,000 pictures. */
#include <math.h>
#include <stdint.h>

typedef struct { float x, y, z; } V;
typedef struct {
    V centre, axis[3], half;
    float round, ball;  /* the edges' radius, and that of a sphere that cuts the corners off */
    V body, vein, ink;
    float marble, grain, gloss, shine, glow, relief, ripple, face[6];
} Thing;
typedef struct { V towards, colour; float soft; } Light;
typedef struct { V eye, corner, right, down, ambient; Light light[3]; } View;
enum { TEXELS = 64, LIGHTS = 3, MOST = 128 };

static inline V add(V a, V b) { return (V){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline V sub(V a, V b) { return (V){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline V mul(V a, V b) { return (V){a.x * b.x, a.y * b.y, a.z * b.z}; }
static inline V times(V a, float k) { return (V){a.x * k, a.y * k, a.z * k}; }
static inline V mix(V a, V b, float k) { return add(a, times(sub(b, a), k)); }
static inline float dot(V a, V b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline V unit(V a) { return times(a, 1 / sqrtf(dot(a, a) + 1e-12f)); }
static inline float clamp(float a) { return fminf(1, fmaxf(0, a)); }
static inline float smooth(float a) { a = clamp(a); return a * a * (3 - 2 * a); }
static inline V into(const Thing *t, V a) { return (V){dot(a, t->axis[0]), dot(a, t->axis[1]), dot(a, t->axis[2])}; }

static inline float distance(const Thing *t, V p) {
    V q = {fabsf(p.x) - t->half.x + t->round, fabsf(p.y) - t->half.y + t->round, fabsf(p.z) - t->half.z + t->round};
    V o = {fmaxf(q.x, 0), fmaxf(q.y, 0), fmaxf(q.z, 0)};
    float box = sqrtf(dot(o, o)) + fminf(fmaxf(q.x, fmaxf(q.y, q.z)), 0) - t->round;
    return fmaxf(box, sqrtf(dot(p, p)) - t->ball);
}

static inline int crosses(V half, float pad, V o, V d, float *in, float *out) {
    V r = {1 / (d.x + 1e-9f), 1 / (d.y + 1e-9f), 1 / (d.z + 1e-9f)}, n = mul(r, o);
    V k = {fabsf(r.x) * (half.x + pad), fabsf(r.y) * (half.y + pad), fabsf(r.z) * (half.z + pad)};
    *in = fmaxf(0, fmaxf(-n.x - k.x, fmaxf(-n.y - k.y, -n.z - k.z)));
    *out = fminf(-n.x + k.x, fminf(-n.y + k.y, -n.z + k.z));
    return *in < *out;
}

static inline float hash(int x, int y, int z) {
    uint32_t h = (uint32_t)x * 374761393u + (uint32_t)y * 668265263u + (uint32_t)z * 2147483647u;
    h = (h ^ h >> 13) * 1274126177u;
    return (h >> 8) / 16777216.f;
}

static float noise(V p) {
    int x = floorf(p.x), y = floorf(p.y), z = floorf(p.z);
    float a = smooth(p.x - x), b = smooth(p.y - y), c = smooth(p.z - z), sum = 0;
    for (int i = 0; i < 8; i++)
        sum += hash(x + (i & 1), y + (i >> 1 & 1), z + (i >> 2))
            * (i & 1 ? a : 1 - a) * (i & 2 ? b : 1 - b) * (i & 4 ? c : 1 - c);
    return sum;
}

/* The light that reaches p: from each lamp into `lit`, from the sky as the result. */
static float shade(const View *v, const Thing *things, int count, int self, V p, V *lit) {
    float sky = 1;
    for (int l = 0; l < LIGHTS; l++) lit[l] = v->light[l].colour;
    for (int i = 0; i < count; i++) {
        const Thing *t = things + i;
        V from = sub(p, t->centre);
        float reach = sqrtf(dot(t->half, t->half)), far = dot(from, from);
        if (i == self || far > (reach + 3) * (reach + 3)) continue;
        V o = into(t, from);
        float above = clamp(t->centre.z + t->half.z - p.z);
        if (far < (reach + .6f) * (reach + .6f)) {
            float near = 1 - clamp(distance(t, o) / .6f);
            sky *= 1 - .6f * near * near * above;
        }
        for (int l = 0; l < LIGHTS; l++) {
            const Light *lamp = v->light + l;
            float along = dot(from, lamp->towards), in, out, clear = 1;
            if (lamp->colour.y == 0 || far - along * along > (reach + .4f) * (reach + .4f)) continue;
            V d = into(t, lamp->towards);
            if (!crosses(t->half, lamp->soft, o, d, &in, &out)) continue;
            for (int s = 0; s < 4; s++) {
                float at = in + (out - in) * (s + .5f) / 4;
                clear = fminf(clear, .5f + .5f * distance(t, add(o, times(d, at))) / (lamp->soft * (at + .02f)));
            }
            lit[l] = mul(lit[l], mix(times(t->body, t->glow * .6f), (V){1, 1, 1}, smooth(clear)));
        }
    }
    return sky;
}

/* Ink, and the slope of the engraving, at (a, b) on a face. */
static V texel(const uint8_t *atlas, int face, float a, float b) {
    float x = clamp(a * .5f + .5f) * (TEXELS - 1.001f), y = clamp(b * .5f + .5f) * (TEXELS - 1.001f);
    const uint8_t *p = atlas + (((long)face * TEXELS + (int)y) * TEXELS + (int)x) * 3, *q = p + TEXELS * 3;
    V top = mix((V){p[0], p[1], p[2]}, (V){p[3], p[4], p[5]}, x - (int)x);
    V low = mix((V){q[0], q[1], q[2]}, (V){q[3], q[4], q[5]}, x - (int)x);
    return times(sub(mix(top, low, y - (int)y), (V){0, 128, 128}), 1 / 255.f);
}

static V surface(const View *v, const Thing *t, const uint8_t *atlas, V p, V ray, const V *lit, float sky, float *top_ink) {
    const float e = .008f;
    float d = distance(t, p);
    V n = unit((V){distance(t, (V){p.x + e, p.y, p.z}) - d, distance(t, (V){p.x, p.y + e, p.z}) - d,
                   distance(t, (V){p.x, p.y, p.z + e}) - d});
    V q = {p.x / t->half.x, p.y / t->half.y, p.z / t->half.z}, mark;
    *top_ink = 0;
    if (fabsf(q.z) >= fmaxf(fabsf(q.x), fabsf(q.y))) {
        mark = texel(atlas, t->face[q.z < 0], q.x, q.y);
        n = add(n, times((V){mark.y, mark.z, 0}, t->relief));
        *top_ink = mark.x;
    } else if (fabsf(q.x) > fabsf(q.y)) {
        mark = texel(atlas, t->face[2 + (q.x < 0)], q.y, q.z);
        n = add(n, times((V){0, mark.y, mark.z}, t->relief));
    } else {
        mark = texel(atlas, t->face[4 + (q.y < 0)], q.z, q.x);
        n = add(n, times((V){mark.z, 0, mark.y}, t->relief));
    }
    n = unit(add(times(t->axis[0], n.x), add(times(t->axis[1], n.y), times(t->axis[2], n.z))));
    V colour = t->body, polish = n;
    if (t->ripple > 0) {  /* a moulded face sags, which bends a lamp's reflection into streaks */
        V at = add(times(p, 3), times(t->centre, 29));
        V wave = {noise(at) - .5f, noise(add(at, (V){7.3f, 3.1f, 5.7f})) - .5f, 0};
        polish = unit(add(n, times(wave, t->ripple)));
    }
    if (t->marble > 0) {
        V at = add(times(p, t->grain), times(t->centre, 17));
        float swirl = 2.5f * noise(at);
        colour = mix(colour, t->vein, t->marble * smooth(2 * noise(add(at, (V){swirl, 9 - swirl, swirl})) - .5f));
    }
    colour = mix(colour, t->ink, mark.x);
    V diffuse = times(v->ambient, sky * (.65f + .35f * n.z)), inside = v->ambient, glint = {0, 0, 0};
    for (int l = 0; l < LIGHTS; l++) {
        const Light *lamp = v->light + l;
        if (lamp->colour.y == 0) continue;
        float facing = fmaxf(0, dot(polish, unit(sub(lamp->towards, ray))));
        diffuse = add(diffuse, times(lit[l], fmaxf(0, dot(n, lamp->towards))));
        inside = add(inside, times(lamp->colour, .6f));
        glint = add(glint, times(lit[l], t->gloss * (.04f + fminf(t->shine, 200) * .012f) * expf(t->shine * (facing - 1))));
    }
    float grazing = 1 - clamp(-dot(n, ray));
    glint = add(glint, times(v->ambient, t->gloss * (.02f + .3f * grazing * grazing * grazing * clamp(n.z + .3f))));
    return add(mul(colour, mix(diffuse, inside, t->glow * (1 - mark.x))), glint);
}

/* `picture` holds the floor's colours on entry and the lit scene on return.
   `ink` gets the ink on the first thing's top face, and `seen` which thing each pixel shows, or -1. */
void render(const View *v, const Thing *things, int count, const uint8_t *atlas, int size, V *picture, float *ink, int8_t *seen) {
    for (int at = 0; at < size * size; at++) {
        V middle = add(v->corner, add(times(v->right, at % size), times(v->down, at / size)));
        V straight = unit(middle), sum = {0, 0, 0}, lit[LIGHTS];
        int near[MOST], nearby = 0, shaded = -2;
        for (int i = 0; i < count && i < MOST; i++) {
            V to = sub(things[i].centre, v->eye), off = sub(to, times(straight, dot(to, straight)));
            float in, out;
            if (dot(off, off) < dot(things[i].half, things[i].half) + .2f
                && crosses(things[i].half, .06f, into(things + i, times(to, -1)), into(things + i, straight), &in, &out))
                near[nearby++] = i;
        }
        int samples = nearby ? 3 : 1;
        float sky = 1;
        ink[at] = 0;
        for (int s = 0; s < samples; s++) {
            static const float across[] = {-.33f, 0, .33f}, along[] = {0, -.33f, .33f};
            V ray = nearby ? unit(add(middle, add(times(v->right, across[s]), times(v->down, along[s])))) : straight, local;
            float depth = -v->eye.z / fminf(ray.z, -.05f), top_ink;
            int hit = -1;
            for (int k = 0; k < nearby; k++) {
                const Thing *t = things + near[k];
                V o = into(t, sub(v->eye, t->centre)), d = into(t, ray);
                float in, out;
                if (!crosses(t->half, 0, o, d, &in, &out)) continue;
                for (int step = 0; step < 20 && in < out && in < depth; step++) {
                    V p = add(o, times(d, in));
                    float gap = distance(t, p);
                    if (gap < .004f) { depth = in, hit = near[k], local = p; break; }
                    in += gap;
                }
            }
            if (shaded != hit) sky = shade(v, things, count, shaded = hit, add(v->eye, times(ray, depth)), lit);
            if (hit >= 0) {
                sum = add(sum, surface(v, things + hit, atlas, local, ray, lit, sky, &top_ink));
                if (hit == 0) ink[at] += top_ink / samples;
            } else {
                V light = times(v->ambient, sky);
                for (int l = 0; l < LIGHTS; l++) light = add(light, times(lit[l], v->light[l].towards.z));
                sum = add(sum, mul(picture[at], light));
            }
            seen[at] = hit;
        }
        picture[at] = times(sum, 1.f / samples);
    }
}
