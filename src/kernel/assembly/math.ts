/** JavaScript's own functions. AssemblyScript's can differ in the last bit, which would change a game. */
export declare function exp(x: f64): f64;
export declare function log(x: f64): f64;
export declare function log1p(x: f64): f64;
export declare function pow(x: f64, y: f64): f64;
