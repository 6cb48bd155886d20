import { readFileSync } from 'node:fs';

const { ms } = JSON.parse(readFileSync(new URL('./speed.json', import.meta.url), 'utf8'));
export default { name: 'bot', description: 'Reads its speed from a file.', family: 'snap', uses: () => ['speed.json'], create: () => ({ react: (view, random) => ms + 100 * random.float() }) };
