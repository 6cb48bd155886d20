import { ms } from './speed.mjs';

export default { name: 'bot', family: 'snap', create: () => ({ react: (_view, random) => ms + 100 * random.float() }) };
