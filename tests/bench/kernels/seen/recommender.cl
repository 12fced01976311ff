__kernel void recommender(__global int* favourites, __global const float16* tastes, __global const float16* goods, int count)
{
    const float16 taste = tastes[get_global_id(0)];
    float best = -INFINITY;
    int found = 0;
    for (int good = 0; good < count; ++good) {
        const float16 terms = taste * goods[good];
        const float score = dot(terms.lo.lo + terms.lo.hi + terms.hi.lo + terms.hi.hi, (float4)1);
        if (score > best)
            best = score, found = good;
    }
    favourites[get_global_id(0)] = found;
}
